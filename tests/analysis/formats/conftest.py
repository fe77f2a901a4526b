import pytest


@pytest.fixture
def study(answered_study):
    return answered_study
