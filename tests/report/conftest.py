import pytest

from harness.studies import make_design, make_study


@pytest.fixture
def study(db):
    """One modality keeps the figures few."""
    return make_study(design=make_design(["visual"]))
