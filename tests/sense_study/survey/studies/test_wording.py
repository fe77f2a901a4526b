"""Instructions, debrief, consent template and length say only what is true of the study."""

import re

import pytest

from harness.media import make_shapes_study
from harness.studies import make_design, make_study
from predictor.sense import compose_design
from predictor.sense.questions import TASKS
from sense_study.survey.models import Study
from sense_study.survey.studies.consent import current_fields
from sense_study.survey.studies.duration import estimated_minutes
from sense_study.survey.studies.stated_length import misstated
from tests.helpers import run

pytestmark = pytest.mark.usefixtures("db", "own_home")
WORDS = [f"w{number}" for number in range(60)]
CLAIMS = "model|computer program|made.up|nonsense|part of the body|headphones|picture"


def said(study):
    study.consents.all().delete()
    return " ".join([study.instructions, study.debrief, current_fields(study)["text"]])


def claims(study):
    return set(re.findall(CLAIMS, said(study)))


@pytest.mark.parametrize("task", TASKS)
def test_her_own_words_are_credited_to_nobody(task):
    study = make_study(design=compose_design(WORDS, task, {"size": "?"}, rounds=1))
    assert not claims(study)
    assert [name for name in TASKS if TASKS[name].doing in said(study)] == [task]


def test_ratings_in_a_file_prove_no_model():
    assert not claims(make_study(design=make_design(["head"])))


def test_sounds_and_pictures_are_named(tmp_path):
    study = make_shapes_study(tmp_path / "files")
    assert claims(study) == {"headphones", "picture"}
    assert "about sounds and pictures." in study.instructions


@pytest.mark.parametrize(
    ("dimension", "more"), [("size", set()), ("haptic", {"model", "part of the body"})]
)
def test_a_pools_model_is_named_only_if_it_knows_the_dimension(dimension, more):
    run("compose", "a", "--pool=shipped", "--count=5", "--task=scale", f"--ask={dimension}=?")
    assert claims(Study.objects.get()) == {"made-up", "made up", "computer program"} | more


def test_the_length_follows_the_task_and_the_sounds():
    def minutes(slug, task, items):
        design = compose_design(items, task, {"size": "?"}, rounds=4 if task != "scale" else 1)
        study = make_study(slug, design, questions_per_participant=60)
        assert not misstated(said(study), estimated_minutes(study))
        assert misstated(said(study), estimated_minutes(study) // 2)
        return estimated_minutes(study)

    assert minutes("a", "scale", WORDS) == 5
    assert minutes("b", "best-worst", WORDS) == 10
    assert minutes("c", "best-worst", [f"{word}.wav" for word in WORDS]) == 18
