"""Everything that can be asked, each defined once. The command and the API are made from these.

A module here imports the library only inside its functions, so that `--help` starts at once.
"""
