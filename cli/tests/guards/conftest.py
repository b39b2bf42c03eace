import pytest
from model import Model


def pytest_configure(config):
    config.addinivalue_line("markers", "route(name, outcome): the row and the cell that the test fills in the docs")


@pytest.fixture
def model():
    running = Model()
    yield running
    running.close()
