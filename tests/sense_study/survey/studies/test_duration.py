import re

import pytest
from django.core.management import CommandError

from harness.studies import make_study
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.consent import add_consent, current_fields
from sense_study.survey.studies.duration import estimated_minutes
from sense_study.survey.studies.stated_length import misstated, restated
from tests.helpers import run
from tests.sense_study.survey.helpers import typed_in

CONSENT, SETTINGS = "/admin/studies/trial/consent/", "/admin/studies/trial/settings/"
GROWN = "questions_per_participant=4", "attention_checks=2"
UNTRUE = "says “6 minutes”, but the study takes about 12 minutes"


@pytest.fixture
def ready(users):
    """The paper's 22 pages, with the template filled in."""
    study = make_study(state="draft")
    study.consents.all().delete()
    fields = {name: re.sub(r"\[\[.*?\]\]", "x", v) for name, v in current_fields(study).items()}
    add_consent(study, COMMAND_LINE, **fields)
    return study


def test_checks_and_background_questions_take_time(db):
    study = make_study(attention_checks=2, background_questions="A?\nB?\nC? | x | y\nD?")
    assert estimated_minutes(study) == (22 + 2 + 4) * 15 / 60


def test_a_grown_study_opens_once_the_proposed_figure_is_saved(ready, as_):
    client, first = as_("root"), ready.consents.get().text
    grown = typed_in(client.get(SETTINGS)) | dict(pair.split("=") for pair in GROWN)
    assert UNTRUE in client.post(SETTINGS, grown, follow=True).text
    with pytest.raises(CommandError, match=UNTRUE):
        run("study", "open", "trial")
    editor = client.get(CONSENT)
    assert UNTRUE in editor.text
    client.post(CONSENT, typed_in(editor))
    run("study", "open", "trial")
    texts = list(ready.consents.values_list("text", flat=True))
    assert texts == [first.replace("about 6 minutes", "about 12 minutes"), first]


def test_a_timed_figure_stands_until_the_study_changes_again(ready):
    assert UNTRUE in run("study", "set", "trial", *GROWN).err
    assert "about 12 minutes" in run("study", "consent", "trial").out
    run("study", "consent", "trial", "--timed")
    for slug in ("same", "longer"):
        run("study", "copy", "trial", slug)
    run("study", "open", "same")
    run("study", "set", "longer", "attention_checks=5", "background_questions=A?\nB?\nC?")
    with pytest.raises(CommandError, match="takes about 13 minutes"):
        run("study", "open", "longer")


@pytest.mark.parametrize(
    ("text", "corrected"),
    [
        (
            "short lists, which takes about 30 minutes.",
            "short lists, which takes about 12 minutes.",
        ),
        ("It lasts Five minutes.", "It lasts 12 minutes."),
        ("It takes 5–8 min.", "It takes 12 min."),
        ("Sie dauert fünf bis acht Minuten.", "Sie dauert 12 Minuten."),
        ("Eine 6-minütige Studie", "Eine 12-minütige Studie"),
        ("Dura unos 2,5 minutos.", "Dura unos 12 minutos."),
        ("Elle dure 5\xa0minutes.", "Elle dure 12\xa0minutes."),
        ("Trwa 5 minut.", "Trwa 12 minut."),
        ("Dura da 5 a quindici minuti.", None),
        ("Dura treinta y cinco minutos.", None),
        ("Ten minste 18 jaar.", None),
        ("A 6-minute survey", "A 12-minute survey"),
        ("It takes 10 minutes, after 1 minute of reading.", None),
        ("It takes 5 to 15 minutes.", None),
        ("Allow 30 minutes.", None),
        ("It takes twenty-five minutes.", None),
        ("It has 3 mini tasks.", None),
    ],
)
def test_lengths_in_any_wording(text, corrected):
    assert bool(misstated(text, 12)) == bool(corrected)
    assert restated(text, 12) == (corrected or text)
