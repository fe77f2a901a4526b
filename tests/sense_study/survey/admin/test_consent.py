import re

import pytest
from django.template.loader import render_to_string

from predictor.stimuli import design_table
from sense_study.survey.models import ConsentVersion
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.consent import current_fields, placeholders
from sense_study.survey.studies.lifecycle import copy_study
from tests.sense_study.survey.helpers import arrive

URL = "/admin/studies/trial/consent/"


def posted(study, **changes):
    return {"minimum_age": 18} | current_fields(study) | {"approval_expires": ""} | changes


def test_the_editor_starts_from_the_template_and_lists_what_is_left(draft, as_):
    client = as_("editor")
    assert "[[lead researcher]]" in client.get(URL).text
    page = client.post(URL, posted(draft), follow=True).text
    assert "Saved version 1." in page
    assert "<li>[[protocol number]]</li>" in page


def test_filling_every_placeholder_is_enough_to_open(draft, as_):
    filled = {name: re.sub(r"\[\[.*?\]\]", "x", v) for name, v in current_fields(draft).items()}
    as_("editor").post(URL, posted(draft, **filled))
    as_("editor").post("/admin/studies/trial/state/", {"action": "open"})
    draft.refresh_from_db()
    assert draft.state == "open"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("a [[b]] c [[d]]", ["[[b]]", "[[d]]"]),
        ("[[half", ["[[half"]),
        ("half]]", ["]]"]),
        ("as in [1], [2]", []),
    ],
)
def test_placeholders(text, left):
    assert placeholders(ConsentVersion(text=text)) == left


def test_a_new_version_leaves_earlier_records_as_they_were(study, as_):
    early, client = arrive(study), as_("editor")
    first = early.consent.text
    client.post(URL, posted(study, text="Second\r\n\r\nform"))
    assert "Nothing changed." in client.post(URL, posted(study), follow=True).text
    late = arrive(study)
    early.refresh_from_db()
    assert (early.consent.number, early.consent.text) == (1, first)
    assert (late.consent.number, late.consent.text) == (2, "Second\n\nform")
    assert [(v.number, agreed) for v, agreed in client.get(URL).context["versions"]] == [
        *((2, 1), (1, 1))
    ]
    assert "test of the software" in client.get(f"{URL}1/").text


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"text": "Kept as typed [[fill]]"}, "a placeholder"),
        ({"text": "Kept as typed", "approval_expires": "2001-01-01"}, "expired on 2001-01-01"),
        ({"text": "Kept as typed" + "!" * 100_000}, "over the limit"),
    ],
)
def test_an_open_study_refuses_an_unfit_version(study, as_, change, problem):
    page = as_("editor").post(URL, posted(study, **change)).text
    assert problem in page and "Kept as typed" in page
    assert study.consents.count() == 1


def test_the_text_has_headings_and_lists_and_stays_text():
    text = "# A <b>\n1. One\n2. <i>\n\n- x & y\n•\t<script>\nEnd"
    assert ConsentVersion(text=text).html.splitlines() == [
        "<h2>A &lt;b&gt;</h2>",
        "<p>1. One<br>2. &lt;i&gt;</p>",
        "<ul><li>x &amp; y</li><li>&lt;script&gt;</li></ul>",
        "<p>End</p>",
    ]


def test_the_packet_has_every_screen_and_word(new_study, as_):
    study = new_study(attention_checks=1, background_questions="First language?", debrief="Bye!")
    page = as_("viewer").get("/admin/studies/trial/packet/").text
    design = design_table(study.stimuli)
    wanted = [*design.word, *design.prompt, study.instructions, "Bye!", "First language?"]
    wanted += ["test of the software", "TEST-1", "attention check", "Withdraw"]
    assert [text for text in wanted if text not in page] == []


def test_an_age_of_nought_is_refused_and_a_stored_one_still_says_18(study, as_):
    client = as_("editor")
    assert list(client.post(URL, posted(study, minimum_age=0)).context["form"].errors) == [
        "minimum_age"
    ]
    study.consents.update(minimum_age=0)
    assert "<dt>Minimum age</dt><dd>18<" in client.get(f"{URL}1/").text
    assert "are 18 or older" in render_to_string(
        "survey/copy.txt", {"consent": arrive(study).consent}
    )
    assert copy_study(study, "again", COMMAND_LINE).consents.get().minimum_age == 18
