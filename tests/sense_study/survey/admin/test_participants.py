import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from predictor.models import Job
from sense_study.survey.admin import tabs
from sense_study.survey.models import Credit, Participant, RecruiterId, Study
from sense_study.survey.running import enrolment, participants, places
from sense_study.survey.studies import lifecycle
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.audit import audit
from tests.sense_study.survey.helpers import arrive, everything_stored, finisher, log

HOME = "/admin/studies/trial/"
URL = f"{HOME}participants/"


@pytest.fixture
def crowd(study):
    """Someone of each status, and a preview."""
    people = {
        "quick": finisher(study, "quick-id", flag_speeding=True, duration_seconds=60),
        "slow": finisher(study, "slow-id", completion_code="CODE99", duration_seconds=240),
        "busy": arrive(study),
        "gone": arrive(study),
        "excluded": finisher(study, excluded_reason="Cheated", failed_checks=2),
        "withdrew": finisher(study),
    }
    long_ago = timezone.now() - timedelta(hours=1)
    Participant.objects.filter(pk=people["gone"].pk).update(last_seen_at=long_ago, answered=3)
    participants.withdraw(people["withdrew"])
    enrolment.start_preview(study)
    return people


def test_the_dashboard_counts_everyone_once(crowd, as_):
    response = as_("viewer").get(HOME)
    turnout = response.context["turnout"]
    assert turnout["consented"] == 6
    assert turnout["statuses"] == {
        "Usable": 2,
        "In progress": 1,
        "Dropped out": 1,
        "Excluded": 1,
        "Withdrew": 1,
    }
    assert [count for _, _, count in turnout["flags"]] == [1, 0, 1]
    assert turnout["stopped_after"] == [(3, 1)]
    assert turnout["median_minutes"] == 2.5
    assert "<strong>20%</strong> stopped" in response.text
    visual = next(r for r in response.context["turnout"]["balance"] if r.dimension == "Visual")
    assert visual == ("Visual", 28, 1, 1, 1)
    assert '<th scope="row">Visual</th>' in response.text


def test_the_link_carries_the_recruiters_parameters(new_study, as_):
    new_study(recruiter="prolific")
    assert "/s/trial/?PROLIFIC_PID={{%PROLIFIC_PID%}}" in as_("viewer").get(HOME).text


def test_the_lists_of_studies_count_usable_people(crowd, study, as_):
    for url in ("/admin/", "/admin/studies/"):
        assert as_("viewer").get(url).context["studies"] == [(study, 2)]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({}, ["withdrew", "excluded", "gone", "busy", "slow", "quick"]),
        ({"status": "Usable", "page": "99"}, ["slow", "quick"]),
        ({"status": "Dropped out"}, ["gone"]),
        ({"flag": "failed_checks"}, ["excluded"]),
        ({"flag": "failed_checks", "status": "Usable"}, []),
        ({"q": " code99 "}, ["slow"]),
        *[({"q": "slow-id"}, []), ({"q": "\0"}, []), ({"status": "nonsense"}, [])],
    ],
)
def test_filters(crowd, as_, query, names):
    assert list(as_("viewer").get(URL, query).context["rows"]) == [crowd[name] for name in names]


def test_an_owner_finds_someone_by_recruiter_id_and_the_look_is_logged(crowd, study, as_):
    page = as_("owner").post(URL, {"recruiter_id": "SLOW-ID"}).text
    assert "<td>slow-id" in page and "quick-id" not in page
    assert log(study)[0] == ("owner", "viewed recruiter ids", "People shown: 1")


def test_only_a_study_with_recruiter_ids_offers_them(crowd, new_study, as_):
    new_study("other")
    assert "Recruiter ids" in as_("owner").get(URL).text
    assert "Recruiter ids" not in as_("owner").get(URL.replace("trial", "other")).text


def test_excluding_needs_a_reason_keeps_the_answers_and_can_be_undone(study, as_):
    person, client = finisher(study), as_("editor")
    url = f"{URL}{person.pk}/"
    client.post(url, {"reason": " "})
    assert places.Places(study).tally.usable == 1
    client.post(url, {"reason": "Used a dictionary"})
    assert (places.Places(study).tally.usable, person.trials.count()) == (0, 4)
    client.post(url, {"reason": "Wrong person", "reinstate": ""})
    assert places.Places(study).tally.usable == 1
    assert log(study)[:2] == [
        ("editor", "reinstated", f"{person}: Wrong person"),
        ("editor", "excluded", f"{person}: Used a dictionary"),
    ]


def test_erasing_on_request_takes_one_persons_answers_and_id(study, as_):
    person, other = finisher(study, "asks"), finisher(study, "stays")
    client = as_("owner")
    client.post(f"{URL}{person.pk}/erase/")
    assert person.trials.count() == 4
    client.post(f"{URL}{person.pk}/erase/", {"sure": "on"})
    assert (person.trials.count(), other.trials.count()) == (0, 4)
    assert list(RecruiterId.objects.values_list("value", flat=True)) == ["stays"]
    assert log(study)[0][:2] == ("owner", "erased answers")


def test_all_ids_can_be_erased_once_the_study_is_closed(study, as_):
    person = finisher(study, "paid")
    as_("owner").post(f"{URL}erase-ids/", {"sure": "on"})
    assert RecruiterId.objects.count() == 1
    lifecycle.stop_study(study, COMMAND_LINE, Study.State.CLOSED)
    as_("owner").post(f"{URL}erase-ids/", {"sure": "on"})
    assert (RecruiterId.objects.count(), person.trials.count()) == (0, 4)


def test_waiting_credits_are_shown_and_can_be_tried_again(study, as_):
    Credit.objects.create(study=study, survey_code="4321", error="SONA did not answer (503).")
    client = as_("editor")
    assert "1 SONA credit is waiting" in client.get(HOME).text
    assert "SONA did not answer (503)." in client.get(URL).text
    assert client.post(f"{URL}credits/").url == Job.objects.get().get_absolute_url()


def test_no_page_makes_more_queries_as_rows_grow(crowd, study, new_study, as_):
    client = as_("root")
    urls = ["/admin/", "/admin/studies/", "/admin/researchers/", HOME, URL]
    urls += [f"{HOME}{tab}/" for tab in ("consent", "settings", "packet", "team", "audit")]

    def queries():
        counts = {}
        for url in urls:
            client.get(url)  # fills the survey's cache of questions
            with CaptureQueriesContext(connection) as captured:
                assert client.get(url).status_code == 200
            counts[url] = len(captured)
        with CaptureQueriesContext(connection) as captured:
            client.post(URL, {"recruiter_id": ""})
        return counts, len(captured)

    few = queries()
    for number in range(12):
        finisher(study, f"id{number}")
        audit(study, COMMAND_LINE, "exported")
        study.consents.create(number=number + 2, text="Again")
    new_study("second")
    assert queries() == few


def test_a_reason_leaves_the_audit_log_with_the_persons_answers(study, as_):
    person, other, client = finisher(study), finisher(study), as_("editor")
    client.post(f"{URL}{other.pk}/", {"reason": "Too quick"})
    client.post(f"{URL}{person.pk}/", {"reason": "Says she has dyslexia"})
    client.post(f"{URL}{person.pk}/", {"reason": "Dyslexia is no reason", "reinstate": ""})
    participants.withdraw(person)
    gone = f"{person} (the reason was erased with their answers)"
    assert log(study)[:3] == [
        ("editor", "reinstated", gone),
        ("editor", "excluded", gone),
        ("editor", "excluded", f"{other}: Too quick"),
    ]


@pytest.mark.parametrize("act", [{}, {"reinstate": ""}])
def test_someone_who_withdrew_cannot_be_excluded_or_reinstated(crowd, as_, act):
    url, client = f"{URL}{crowd['withdrew'].pk}/", as_("editor")
    assert "has withdrawn" in client.post(url, {"reason": "Dyslexia"} | act, follow=True).text
    assert "Dyslexia" not in everything_stored()


def test_a_search_for_the_shared_code_says_that_everyone_has_it(crowd, as_):
    Study.objects.update(completion_url="https://prolific.example.org/complete?cc=C0DE")
    page = as_("viewer").post(f"{URL}find/", {"q": "c0de", "status": "Usable"}, follow=True)
    assert "Everyone who finishes gets the same one" in page.text
    assert list(page.context["rows"]) == [crowd["slow"], crowd["quick"]]


def test_a_private_link_finds_its_person_and_never_stands_in_an_address(crowd, new_study, as_):
    person, stranger, client = crowd["slow"], finisher(new_study("other")), as_("viewer")
    assert f'method="post" action="{URL}find/"' in client.get(URL).text
    for text, address, said in [
        (
            f"https://a.test/s/trial/p/{person.token}/withdraw/",
            f"{URL}{person.pk}/",
            "private link",
        ),
        (person.token, f"{URL}{person.pk}/", "private link"),
        (f"/s/trial/r/{person.resume_token}/", f"{URL}{person.pk}/", "guesses their recruiter id"),
        (f"/s/trial/p/{person.token[:-1]}", URL, "Nobody in this study has that link"),
        (f"/s/other/p/{stranger.token}/", URL, "Nobody in this study has that link"),
        (f"/s/trial/p/{person.token}/{'x' * 500}", URL, "cannot be searched for"),
    ]:
        page = client.post(f"{URL}find/", {"q": text}, follow=True)
        assert page.redirect_chain == [(address, 302)] and said in page.text


def test_recruiter_ids_stay_on_the_next_page(study, as_):
    finisher(study, "first-id")
    for _ in range(tabs.PAGE_SIZE):
        study.participants.create()
    client = as_("owner")
    page = client.post(URL, {"recruiter_id": ""}).text
    action = re.search(r'form="ids" formaction="(\S+)">Next', page)[1]
    form = re.search(r'<form id="ids" method="post">.*?</form>', page)[0]
    sent = dict.fromkeys(re.findall(r'name="(\w+)"', form), "")
    assert "<td>first-id" in client.post(URL + action, sent).text
    assert [entry[1] for entry in log(study)[:2]] == ["viewed recruiter ids"] * 2


def test_an_owner_removes_bare_consents_at_once(crowd, study, as_, later):
    bare = [arrive(study) for _ in range(3)] + [crowd["busy"]]
    later(minutes=3)
    assert "4 consented and gave no answer" in as_("owner").get(URL).text
    assert as_("editor").post(f"{URL}unanswered/", {"sure": "on"}).status_code == 403
    as_("owner").post(f"{URL}unanswered/")
    assert study.participants.people().count() == 9
    as_("owner").post(f"{URL}unanswered/", {"sure": "on"})
    assert set(study.participants.people()) == set(crowd.values()) - set(bare)
    assert log(study)[0] == ("owner", "removed people who gave no answer", "People: 4")
