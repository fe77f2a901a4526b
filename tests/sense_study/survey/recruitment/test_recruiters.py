import re
from urllib.parse import urlencode

import pytest

from harness.visitor import Visitor
from sense_study.survey.models import RecruiterId, Study
from sense_study.survey.recruitment import recruiters
from tests.sense_study.survey.helpers import PROLIFIC_ID, small_study, stored

pytestmark = pytest.mark.django_db

DONE = "https://prolific.example.org/submissions/complete?cc=12345E67"
SONA_QUERY = "?experiment_id=7&credit_token=SECRET&survey_code="
SONA_PAGE = f"https://sona.example.org/webstudy_credit.aspx{SONA_QUERY}"


def test_a_prolific_id_resumes_in_a_second_browser_and_sees_the_code_again():
    study = small_study(modalities=3, recruiter="prolific", completion_url=DONE)
    link = f"/s/trial/?PROLIFIC_PID={PROLIFIC_ID}&STUDY_ID=1&SESSION_ID=2&prolific_token=x"
    first, stale = Visitor(link), Visitor(link)
    for _ in range(4):
        assert "12345E67" not in first.html
        first.answer() if first.words else first.agree().answer()

    for second in (stale.agree(), Visitor(link)):
        assert "Question 5 of 6" in second.html
        assert list(second.words) == list(first.words)
    assert second.finish().code == Visitor(link).code == "12345E67"
    assert f'href="{DONE}"' in second.html
    assert stored(study.participants.get()) == first.chosen + second.chosen


def test_two_sona_codes_on_one_computer_are_two_people():
    study = small_study(recruiter="sona", completion_url=f"{SONA_PAGE}XXXX")
    first = Visitor("/s/trial/?id=111").agree().answer()
    second = Visitor("/s/trial/?id=222", first.client)
    assert first.path not in second.html
    second.agree().finish()
    assert f'href="{SONA_PAGE}222"'.replace("&", "&amp;") in second.html
    people = {person.recruiter_id.value: stored(person) for person in study.participants.all()}
    assert people == {"111": first.chosen, "222": second.chosen}


@pytest.mark.parametrize(
    ("recruiter", "query", "kept"),
    [
        ("prolific", {"PROLIFIC_PID": f" {PROLIFIC_ID.upper()}"}, [(PROLIFIC_ID, False)]),
        ("prolific", {"prolific_pid": "1" * 24}, [("1" * 24, False)]),
        ("prolific", {"PROLIFIC_PID": "x7k2m9q4w1z8"}, [("x7k2m9q4w1z8", True)]),
        ("prolific", {"PROLIFIC_PID": "{{%PROLIFIC_PID%}}"}, []),
        ("sona", {"id": "%SURVEY_CODE%"}, []),
        ("sona", {"id": "0123"}, [("0123", True)]),
        (
            "cloudresearch",
            {"participantId": "AB12" * 8, "assignmentId": "9"},
            [("AB12" * 8, False)],
        ),
        ("link", {"PROLIFIC_PID": PROLIFIC_ID}, [(PROLIFIC_ID, False)]),
        ("link", {"id": "é & <b>"}, [("é & <b>", False)]),
        ("link", {"id": "a\0b"}, []),
        ("link", {"id": "a" * 101}, []),
    ],
)
def test_the_id_is_taken_from_the_link(recruiter, query, kept):
    small_study(modalities=1, recruiter=recruiter)
    began = Visitor(f"/s/trial/?{urlencode(query)}").agree().words
    assert bool(began) == bool(kept or recruiter != "prolific")
    assert list(RecruiterId.objects.values_list("value", "odd")) == kept


def test_a_missing_prolific_id_can_be_typed():
    small_study(recruiter="prolific")
    visitor = Visitor()
    assert 'type="text" name="PROLIFIC_PID"' in visitor.html
    visitor.agree(PROLIFIC_PID=PROLIFIC_ID)
    assert RecruiterId.objects.get().value == PROLIFIC_ID


def test_neither_declining_nor_withdrawing_shows_the_success_code():
    small_study(recruiter="prolific", completion_url=DONE)
    for visitor in (
        Visitor().send(consent="decline"),
        Visitor("/s/trial/?id=1").agree().withdraw(),
    ):
        assert "return your submission" in visitor.html
        assert "12345E67" not in visitor.html
    Study.objects.update(no_consent_url="https://prolific.example.org/?cc=NO")
    assert 'href="https://prolific.example.org/?cc=NO"' in Visitor().send(consent="decline").html


@pytest.mark.parametrize(
    ("recruiter", "partial", "offered"),
    [
        ("prolific", "", [DONE]),
        ("cloudresearch", "", [DONE]),
        ("cloudresearch", "https://a.test/", None),
    ],
)
def test_the_way_back_after_failed_checks(recruiter, partial, offered):
    rule = {"attention_checks": 1, "exclude_after_failed_checks": 1}
    small_study(recruiter=recruiter, completion_url=DONE, failed_checks_url=partial, **rule)
    links = re.findall(r'href="(https[^"]+)"', Visitor("/s/trial/?id=1").agree().finish().html)
    assert links == ([partial] if partial else offered)


def test_our_codes_cannot_be_read_as_numbers_or_dates():
    codes = {recruiters.new_completion_code() for _ in range(500)}
    assert len(codes) == 500
    assert all(re.fullmatch("[A-Z]{4}[A-Z0-9]{6}", code) for code in codes)


@pytest.mark.parametrize(
    ("fields", "problems"),
    [
        ({}, 0),
        ({"recruiter": "prolific"}, 1),
        ({"recruiter": "cloudresearch", "completion_code": "C1"}, 0),
        ({"recruiter": "prolific", "completion_url": DONE, "no_consent_url": DONE}, 1),
        ({"recruiter": "sona", "completion_url": DONE}, 1),
        ({"recruiter": "sona", "completion_url": SONA_PAGE}, 0),
        ({"completion_url": SONA_PAGE}, 1),
    ],
)
def test_a_set_up_that_would_not_pay_people_is_named(fields, problems):
    assert len(recruiters.setup_problems(Study(**fields))) == problems


def test_the_link_to_paste_carries_the_recruiters_placeholder():
    links = [recruiters.study_link(Study(slug="a", recruiter=name)) for name in Study.Recruiter]
    queries = [link.removeprefix("http://127.0.0.1:8000/s/a/") for link in links]
    assert queries == [
        "",
        "?PROLIFIC_PID={{%PROLIFIC_PID%}}&SESSION_ID={{%SESSION_ID%}}",
        "?id=%SURVEY_CODE%",
        "",
    ]
