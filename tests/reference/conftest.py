import pytest
from mpmath import mp


@pytest.fixture(autouse=True)
def thirty_digits():
    with mp.workdps(30):
        yield
