import pandas as pd
import pytest
from django.core.management import CommandError

from analysis.people.rehearsing import simulate
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE
from tests.helpers import run

pytestmark = pytest.mark.django_db


def test_a_common_form_comes_from_the_shipped_pool_and_the_report_gives_its_effect(tmp_path):
    run("design_forms", "common", "head:m-", "--questions", "2")
    study = Study.objects.get()
    simulate(study, COMMAND_LINE, 200, effect=0.9)

    run("analyze", "common", "--simulated", "--out", tmp_path)

    assert (study.state, study.stimuli.provenance["pool"]["name"]) == ("draft", "shipped")
    effect = pd.read_csv(tmp_path / "form_effects.csv").iloc[0]
    assert effect[["form", "modality", "targets"]].tolist() == ["m-", "head", 6]
    assert 0 < effect["ci_low"] < effect["effect"] < effect["ci_high"]
    report = (tmp_path / "report.html").read_text()
    assert "was higher for words with the form than for matched words" in report
    assert "drawn without regard to their ratings" in report


@pytest.mark.parametrize(
    ("hypothesis", "message"),
    [("elbow:wr-", "no modality 'elbow'"), ("head:xqz-", "No English word has xqz-")],
)
def test_a_form_that_cannot_be_tested_leaves_no_study(hypothesis, message):
    with pytest.raises(CommandError, match=message):
        run("design_forms", "odd", hypothesis)
    assert not Study.objects.exists()
