import shutil

import pytest

from predictor.sense.files.home import folder
from predictor.sense.pools.pool import load_pool
from predictor.sense.selection.design import design_stimuli
from tests.selection.pools import make_pool


@pytest.fixture(scope="package")
def pool():
    return make_pool()


@pytest.fixture(scope="package")
def design(pool):
    return design_stimuli(pool)


@pytest.fixture
def stored_pool(pool):
    yield load_pool(pool.save("made-up").name)
    shutil.rmtree(folder("pools"))
