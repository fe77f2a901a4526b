import io

import pandas as pd
import pytest
from django.core.management import CommandError

from analysis.people.rehearsing import simulate
from harness.judging import dealt_design
from harness.studies import make_study
from predictor.sense.questions import TASKS
from sense_study.survey.studies.access import COMMAND_LINE
from tests.helpers import run

SMALL = ["--participants", "100", "--questions", "4"]


@pytest.mark.django_db
def test_the_command_writes_a_table_a_plot_and_a_verdict(tmp_path):
    out, err = run("power", "--effect", 0.7, *SMALL, "--out", tmp_path)

    assert pd.read_csv(io.StringIO(out)).equals(pd.read_csv(tmp_path / "power.csv"))
    assert (tmp_path / "power.pdf").read_bytes().startswith(b"%PDF")
    assert "named in advance: a power of .80 takes 100 people with 4 questions per dimension" in err


@pytest.mark.django_db
def test_only_real_people_give_an_effect():
    study = make_study()
    simulate(study, COMMAND_LINE, 80, effect=0.6)
    with pytest.raises(CommandError, match="Nobody has finished trial"):
        run("power", "--study", "trial", *SMALL)

    study.participants.update(kind="imported")
    out, err = run("power", "--study", "trial", "--modality", "Foot/leg", "--word-sd", 0.3, *SMALL)

    assert "(estimated from foot/leg in trial)" in err and "items differ by 0.30" in err
    assert len(pd.read_csv(io.StringIO(out))) == 1
    with pytest.raises(CommandError, match="no modality 'elbow'"):
        run("power", "--study", "trial", "--modality", "elbow")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--effect", 37], "from -1 to 1"),
        (["--effect", "nan"], "from -1 to 1"),
        (["--effect", 0.3, "--questions", 0], "questions per dimension must be from 1 to"),
        (["--effect", 0.3, "--targets", 18], "items in a question must be from 2 to 20"),
        (["--task", "best-worst", "--targets", 1, "--distractors", 1], "at least 3 items"),
        (["--per-participant", 0], "questions per participant must be from 1"),
        (["--items", 3], "items must be from 7"),
        (["--predictor", "voicing"], "variable of a study"),
        (["--effect", 0.3, "--word-sd", 0], "above 0"),
        (["--effect", 0.3, "--seed", -1], "seed"),
        (["--effect", 0.3, "--modality", "head"], "See --study"),
    ],
)
def test_a_mistake_gets_a_message(args, message):
    with pytest.raises(CommandError, match=message):
        run("power", *args)


@pytest.mark.django_db
@pytest.mark.parametrize("task", TASKS)
def test_a_stored_study_gives_its_questions_its_plan_and_its_answers(task):
    design = dealt_design(task, 40).drop(columns=["role", "rating"]).assign(pitch=range(40))
    design["pitch"] %= 7
    plan = {"predictors": ["pitch"], "expected_effect": 0.8, "quota": 77}
    study = make_study(design=design, questions_per_participant=10, **plan)

    out, err = run("power", "--design", "trial")

    power = pd.read_csv(io.StringIO(out)).set_index("participants")["power"]
    assert power[77] > 0.8 and "of .80 (as expected in the plan)" in err
    with pytest.raises(CommandError, match=r"its own questions.*See --questions"):
        run("power", "--design", "trial", "--questions", 9)

    simulate(study, COMMAND_LINE, 60)
    study.participants.update(kind="imported")
    _, err = run("power", "--study", "trial", *SMALL)
    assert "(estimated from trial)" in err and (f"the {task} task" in err or "7 points" in err)


@pytest.mark.django_db
def test_power_is_given_for_the_size_that_a_study_was_designed_for():
    stimuli = make_study(design=dealt_design("choose", 24)).stimuli
    type(stimuli).objects.update(provenance={"planned": {"people": 333, "questions": 6}})
    assert ",333," in run("power", "--design", "trial")[0]


@pytest.mark.django_db
def test_a_rehearsal_of_an_unplanned_predictor_says_how_to_test_it():
    make_study(design=dealt_design("scale", 8).assign(pitch=range(8)), state="draft")
    out, _ = run("simulate", "trial", "--participants", 2, "--predictor", "pitch")
    assert "analyze trial --simulated --predictor pitch --out" in out
