import pandas as pd
import pytest

from harness.media import make_shapes_study
from harness.studies import make_study
from sense_study.survey.studies.access import Role


@pytest.fixture(autouse=True)
def _stored_apart(db, own_home):
    pass


@pytest.fixture
def team(users):
    def join(study):
        for role in Role:
            study.memberships.create(user=users[role.label.lower()], role=role)
        return study

    return join


@pytest.fixture
def written(team):
    """A draft: is bouba, or kiki, more like a maluma or a takete?"""
    rows = [(cue, cue, word) for cue in ("bouba", "kiki") for word in ("maluma", "takete")]
    design = pd.DataFrame(rows, columns=["question", "cue", "word"])
    return team(make_study("written", design.assign(modality="like", prompt="?"), state="draft"))


@pytest.fixture
def shapes(team, tmp_path):
    return team(make_shapes_study(tmp_path / "files", state="draft"))
