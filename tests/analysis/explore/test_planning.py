import io

import pandas as pd
import pytest
from django.core.management import CommandError

from analysis.people.rehearsing import simulate
from harness.studies import make_study
from sense_study.survey.studies.access import COMMAND_LINE
from tests.helpers import run

SMALL = ["--participants", "100", "--questions", "4"]


@pytest.mark.django_db
def test_the_command_writes_a_table_a_plot_and_a_verdict(tmp_path):
    out, err = run("power", "--effect", 0.7, *SMALL, "--out", tmp_path)

    assert pd.read_csv(io.StringIO(out)).equals(pd.read_csv(tmp_path / "power.csv"))
    assert (tmp_path / "power.pdf").read_bytes().startswith(b"%PDF")
    assert "named in advance: a power of .80 takes 100 people with 4 questions per modality" in err


@pytest.mark.django_db
def test_only_real_people_give_an_effect():
    study = make_study()
    simulate(study, COMMAND_LINE, 80, effect=0.6)
    with pytest.raises(CommandError, match="Nobody has finished trial"):
        run("power", "--study", "trial", *SMALL)

    study.participants.update(kind="imported")
    out, err = run("power", "--study", "trial", "--modality", "Foot/leg", "--word-sd", 0.3, *SMALL)

    assert "spread among words of .30 (estimated from foot/leg in trial)" in err
    assert len(pd.read_csv(io.StringIO(out))) == 1
    with pytest.raises(CommandError, match="no modality 'elbow'"):
        run("power", "--study", "trial", "--modality", "elbow")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--effect", 37], "from -1 to 1"),
        (["--effect", "nan"], "from -1 to 1"),
        (["--effect", 0.3, "--questions", 0], "questions per modality must be from 1 to"),
        (["--effect", 0.3, "--targets", 8], "words in a question must be from 1 to 10"),
        (["--effect", 0.3, "--targets", 5, "--distractors", 5], "can add up to 47"),
        (["--effect", 0.3, "--word-sd", 0], "above 0"),
        (["--effect", 0.3, "--seed", -1], "seed"),
        (["--effect", 0.3, "--modality", "head"], "needs --study"),
    ],
)
def test_a_mistake_gets_a_message(args, message):
    with pytest.raises(CommandError, match=message):
        run("power", *args)
