"""What was released stays, and what is added is added on purpose."""

import pytest

from tests.release import surface


@pytest.fixture(scope="module")
def facts(server):
    return surface.facts(server.url)


def test_the_surface_is_what_was_released_and_what_was_accepted_since(facts):
    released, added = surface.recorded(surface.RELEASED), surface.recorded(surface.ADDED)
    gone = [f"- {line}" for line in sorted(released - facts)]
    assert not gone, "\n".join(["This breaks programs written for the last release:", *gone])
    diff = [f"+ {line}" for line in sorted(facts - released - added)]
    diff += [f"- {line}" for line in sorted(added - facts)]
    assert not diff, "\n".join(["To accept this, run: python -m tests.release.surface", *diff])
