import pytest

from exactbayes.audit.workers import Worker


@pytest.fixture(scope="session")
def worker():
    worker = Worker()
    yield worker
    worker.close()
