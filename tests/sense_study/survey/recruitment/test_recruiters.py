import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest

from harness.visitor import Visitor
from predictor.jobs import enqueue
from predictor.models import Job
from sense_study.survey import work
from sense_study.survey.models import RecruiterId, Study
from sense_study.survey.recruitment import recruiters, sona
from tests.sense_study.survey.helpers import PROLIFIC_ID, everything_stored, small_study, stored

pytestmark = pytest.mark.django_db

DONE = "https://prolific.example.org/submissions/complete?cc=12345E67"
SONA_QUERY = "?experiment_id=7&credit_token=SECRET&survey_code="
SONA_PAGE = f"https://sona.example.org/webstudy_credit.aspx{SONA_QUERY}"
REPLY = """<WebstudyCreditResponse xmlns="http://tempuri.org/"><WebstudyCreditResult
 xmlns:a="http://schemas.datacontract.org/2004/07/emsdotnet.sonasystems"
 xmlns:i="http://www.w3.org/2001/XMLSchema-instance">{}</WebstudyCreditResult>
</WebstudyCreditResponse>"""
GRANTED = REPLY.format(
    '<a:Errors i:nil="true"/><a:Result><a:credit_status>G</a:credit_status></a:Result>'
)
REFUSED = REPLY.format(
    '<a:Errors><string>No such code.</string></a:Errors><a:Result i:nil="true"/>'
)


@pytest.fixture
def mock_sona(monkeypatch):
    """Sends `reply`, or keeps silent while that is None."""
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path.partition("WebstudyCredit")[2])
            if server.reply is None:
                over.wait()
                return
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(server.reply.encode())

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status, server.reply = [], 200, GRANTED
        server.link = f"http://127.0.0.1:{server.server_port}/services/SonaAPI.svc/WebstudyCredit"
        server.link += f"{SONA_QUERY}XXXX"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        over.set()
        server.shutdown()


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
    assert Visitor(f"/s/trial/?{urlencode(query)}").agree().words
    assert list(RecruiterId.objects.values_list("value", "odd")) == kept


def test_a_missing_prolific_id_can_be_typed():
    small_study(recruiter="prolific")
    visitor = Visitor()
    assert 'type="text" name="PROLIFIC_PID"' in visitor.html
    visitor.agree(PROLIFIC_PID=PROLIFIC_ID)
    assert RecruiterId.objects.get().value == PROLIFIC_ID


def test_neither_declining_nor_withdrawing_shows_the_success_code():
    small_study(recruiter="prolific", completion_url=DONE)
    for visitor in (Visitor().send(consent="decline"), Visitor().agree().withdraw()):
        assert "return your submission" in visitor.html
        assert "12345E67" not in visitor.html
    Study.objects.update(no_consent_url="https://prolific.example.org/?cc=NO")
    assert 'href="https://prolific.example.org/?cc=NO"' in Visitor().send(consent="decline").html


@pytest.mark.parametrize(
    ("recruiter", "partial", "offered"),
    [
        ("prolific", "", [DONE]),
        ("cloudresearch", "", []),
        ("cloudresearch", "https://a.test/", None),
    ],
)
def test_the_way_back_after_failed_checks(recruiter, partial, offered):
    rule = {"attention_checks": 1, "exclude_after_failed_checks": 1}
    small_study(recruiter=recruiter, completion_url=DONE, failed_checks_url=partial, **rule)
    links = re.findall(r'href="(https[^"]+)"', Visitor().agree().finish().html)
    assert links == ([partial] if partial else offered)


def test_our_codes_cannot_be_read_as_numbers_or_dates():
    codes = {recruiters.new_completion_code() for _ in range(500)}
    assert len(codes) == 500
    assert all(re.fullmatch("[A-Z]{4}[A-Z0-9]{6}", code) for code in codes)


def test_sona_credit_goes_from_the_server_once_after_the_last_answer(mock_sona, run_jobs):
    study = small_study(recruiter="sona", completion_url=mock_sona.link)
    visitor = Visitor("/s/trial/?id=4821").agree().answer()
    run_jobs()
    assert mock_sona.asked == []
    assert "SECRET" not in visitor.finish().html + Visitor("/s/trial/?id=4821").html
    run_jobs()
    assert mock_sona.asked == [f"{SONA_QUERY}4821"]
    assert not study.credits.exists()


@pytest.mark.parametrize(
    ("status", "reply", "error"),
    [
        (200, None, "SONA did not answer (TimeoutError)."),
        (500, "", "SONA did not answer (500)."),
        (200, REFUSED, "SONA refused: No such code."),
        (200, "<html><p>Sign in", "The reply was not SONA's. Check the completion link."),
    ],
    ids=["silent", "broken", "refusing", "not SONA"],
)
def test_credit_that_sona_did_not_grant_waits_for_a_retry(
    mock_sona, run_jobs, monkeypatch, status, reply, error
):
    study = small_study(recruiter="sona", completion_url=mock_sona.link)
    visitor = Visitor("/s/trial/?id=4821").agree().finish()
    mock_sona.status, mock_sona.reply = status, reply
    with monkeypatch.context() as patch:
        patch.setattr(sona, "TIMEOUT_SECONDS", 10 if reply is not None else 0.3)
        run_jobs()
    assert stored(study.participants.usable().get()) == visitor.chosen
    assert list(study.credits.values_list("survey_code", "attempts", "error")) == [
        ("4821", 1, error)
    ]

    study.credits.update(attempts=sona.AUTOMATIC_ATTEMPTS)
    mock_sona.status, mock_sona.reply = 200, GRANTED
    job = enqueue(work.grant_credits, "Again", {"study_id": study.pk, "everyone": True})
    run_jobs()
    assert Job.objects.get(pk=job.pk).result["message"] == "Credit granted: 1. Still pending: 0."
    assert "SECRET" not in repr(list(Job.objects.values()))


@pytest.mark.parametrize("policy", [False, True])
def test_credit_without_finishing_is_a_setting(mock_sona, run_jobs, policy):
    small_study(recruiter="sona", completion_url=mock_sona.link, credit_without_finishing=policy)
    Visitor("/s/trial/?id=7654321").send(consent="decline")
    Visitor("/s/trial/?id=7654322").agree().withdraw()
    run_jobs()
    assert mock_sona.asked == [f"{SONA_QUERY}7654321", f"{SONA_QUERY}7654322"] * policy
    assert "765432" not in re.sub(r"datetime\([^)]*\)", "", everything_stored())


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
    assert queries == ["", "?PROLIFIC_PID={{%PROLIFIC_PID%}}", "?id=%SURVEY_CODE%", ""]
