"""Which release this is, for the layers that may not import the package's own module."""

import sys


def this_release() -> str:
    return str(sys.modules["trickwise"].__version__)
