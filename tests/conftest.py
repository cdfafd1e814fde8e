import pytest

from tests.serving import serving


@pytest.fixture(scope="session")
def server_url():
    """The address of a real server."""
    with serving() as server:
        yield server.url
