import pytest


@pytest.fixture
def at(tmp_path):
    """Paths by which a test and a rigged operation signal to each other."""
    yield lambda name: str(tmp_path / name)
    (tmp_path / "go").touch()  # so that a failed test leaves no worker waiting
