import shutil

import pytest

from tests.web.site.hosting import SITE, FileHost


@pytest.fixture
def host(tmp_path):
    """A host of this test's own, which it may spoil or stop."""
    own = FileHost(shutil.copytree(SITE, tmp_path / "site"))
    yield own
    own.stop()


@pytest.fixture
def visitor(new_player, host):
    return new_player(host.url, may_fail=".")
