import pytest

from predictor.sense.selection.design import design_stimuli


@pytest.fixture(scope="package")
def design(pool):
    return design_stimuli(pool)
