"""Anyone who was let in may finish, and only the first to do so count."""

import csv
import io
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from analysis.report.build import write_report
from harness.visitor import Visitor
from sense_study.survey.models import Participant, Study, Tally
from sense_study.survey.running import answers, enrolment, participants, places
from sense_study.survey.running.turnout import turnout
from sense_study.survey.studies import lifecycle
from sense_study.survey.studies.access import COMMAND_LINE
from tests.sense_study.survey.helpers import arrive, finisher, small_study

pytestmark = pytest.mark.django_db


def set_quota(quota):
    call_command("study", "set", "trial", f"quota={quota or ''}", stdout=io.StringIO())


def counted(study):
    return list(study.participants.usable().order_by("finished_at"))


def answer(person, pages=99):
    while pages and (at := answers.find(person.token)).trial_id:
        answers.store(at, [1, 1, 1, 0, 0, 0, 0], 4000)
        pages -= 1


@pytest.fixture
def over(db):
    """A quota of 2, and five finishers in their order of finishing."""
    study = small_study(quota=2)
    people = [arrive(study, f"id{n}") for n in range(5)][::-1]
    for person in people:
        answer(person)
    return study, people


def test_late_returners_are_paid_and_only_the_quota_counts(later):
    study = small_study(quota=5, completion_code="PAID")
    late = [Visitor().agree().answer() for _ in range(5)]
    later(minutes=31)
    prompt = [Visitor().agree().finish() for _ in range(5)]
    assert [visitor.finish().code for visitor in prompt + late] == ["PAID"] * 10
    assert counted(study) == list(study.participants.order_by("pk"))[5:]
    statuses = turnout(study)["statuses"]
    assert (statuses["Usable"], statuses["Beyond the quota"], statuses["Excluded"]) == (5, 5, 0)
    assert places.Places(study).counts[0].sum() == 5 * 4


def test_the_next_to_finish_takes_a_place_that_comes_free(over):
    study, (a, b, c, d, e) = over
    participants.withdraw(a)
    assert counted(study) == [b, c]
    participants.exclude(b, "Careless")
    assert counted(study) == [c, d]
    participants.reinstate(b)
    assert counted(study) == [b, c]
    set_quota(3)
    assert counted(study) == [b, c, d]
    set_quota(None)
    assert counted(study) == [b, c, d, e]


def test_lowering_the_quota_drops_nobody_and_the_overview_says_why(over, admin_client):
    study, (a, b, c, d, _) = over
    set_quota(4)
    set_quota(1)
    assert counted(study) == [a, b, c, d]
    participants.exclude(a, "A slip")
    assert counted(study) == [b, c, d]
    participants.reinstate(a)
    assert counted(study) == [a, b, c, d]
    page = admin_client.get(study.get_absolute_url()).text
    assert "More people count than the quota" in page and "1 more finished once it was met" in page


def test_reinstating_says_who_gave_way(over, admin_client):
    _, (a, _, c, *_) = over
    participants.exclude(a, "A slip")
    url = f"/admin/studies/trial/participants/{a.pk}/"
    page = admin_client.post(url, {"reason": "Undone", "reinstate": ""}, follow=True).text
    assert page.count("is now beyond the quota") == page.count(f"{c} is now beyond") == 1


def test_the_report_and_the_exports_name_them_apart_from_exclusions(over, tmp_path):
    study, people = over
    participants.exclude(people[4], "Careless")
    report = write_report(study, tmp_path / "report")
    summary = (
        "The analysis covers 2 people: of 5 who started, 1 was excluded and 2 finished after "
        "the quota was met."
    )
    assert (report.flow.summary, report.flow.exclusions) == (summary, {"Careless": 1})
    assert "left out by their order of finishing alone" in report.body
    assert "covers all 3 who finished and are not beyond the quota" in report.body

    for name in ("long", "qualtrics", "design"):
        call_command("export", "trial", "--format", name, "--out", tmp_path / f"{name}.csv")
    rows = csv.DictReader(io.StringIO((tmp_path / "long.csv").read_text("utf-8-sig")))
    marks = {
        r["response_id"]: (r["included"], r["beyond_quota"], r["excluded_reason"]) for r in rows
    }
    assert [marks[str(person)] for person in people] == (
        [("1", "0", "")] * 2 + [("0", "1", "")] * 2 + [("0", "0", "Careless")]
    )
    files = ("--design", tmp_path / "design.csv", "--responses", tmp_path / "qualtrics.csv")
    call_command("import_study", "again", *files)
    assert write_report(Study.objects.get(slug="again"), tmp_path / "again").flow.summary == summary


@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_the_first_finishers_count_and_nobody_is_dropped(later, seed):
    study, rng = small_study(modalities=1, quota=3, hold_minutes=5), Random(seed)
    present, order, imported = [], [], []

    def come():
        study.refresh_from_db()
        recruiter_id = rng.choice(["", *[str(rng.random())] * 3])
        reason = enrolment.refusal(study, recruiter_id)
        assert not (recruiter_id and reason == "held")
        if not reason:
            present.append(arrive(study, recruiter_id))

    def go_on():
        person = rng.choice([person for person in present if person not in order] or present)
        answer(person, rng.choice([1, 2, 2]))
        if person not in order and Participant.objects.get(pk=person.pk).finished:
            order.append(person)

    def withdraw():
        participants.withdraw(present.pop(rng.randrange(len(present))))

    def exclude():
        participants.exclude(rng.choice(present), "Why not")

    def reinstate():
        excluded = list(study.participants.exclude(excluded_reason="").order_by("pk"))
        participants.reinstate(rng.choice(excluded or present))

    def change_quota():
        Study.objects.update(quota=rng.choice([None, *[max(size + n, 1) for n in (-2, 1, 2, 3)]]))
        places.quota_changed(study)

    def bring_in():
        imported.append(study.participants.create(kind="imported", finished=True))
        places.recount(study)

    def remove():
        places.remove_unanswered(study)
        present[:] = study.participants.filter(pk__in=[p.pk for p in present]).order_by("pk")

    def tally():
        return Tally.objects.get().usable, places.Places(study).counts.tolist()

    acts = {come: 20, go_on: 12, withdraw: 2, exclude: 3, reinstate: 3, change_quota: 2}
    acts |= {bring_in: 0.3, remove: 0.5, lambda: later(minutes=2): 1}
    size, ever_beyond = 0, False
    for act in [come] * 8 + rng.choices(list(acts), list(acts.values()), k=150):
        before = set(study.participants.usable())
        (act if present else come)()
        study.refresh_from_db()
        finished = set(study.participants.finished().filter(excluded_reason=""))
        usable, beyond = set(study.participants.usable()), set(study.participants.beyond_quota())
        queue, size = [person for person in order if person in finished], len(usable)
        assert usable == {*imported, *queue[: size - len(imported)]} == finished - beyond
        assert not beyond or size >= study.quota
        if act is reinstate:
            assert size >= len(before) and (before <= usable or len(before) == study.quota)
            assert size <= max(
                study.quota or size, len(before) + (len(before) > (study.quota or 0))
            )
        elif act is not bring_in:
            assert before & finished <= usable
            assert usable <= before or size <= (study.quota or size)
        running = tally()
        places.recount(study)
        assert running == tally()
        ever_beyond |= bool(beyond)
    assert ever_beyond


def test_an_ordinary_answer_costs_two_statements_under_a_quota():
    at = answers.find(arrive(small_study(quota=5)).token)
    assert at.content  # read once for each process
    with CaptureQueriesContext(connection) as queries:
        assert answers.store(at, [1, 1, 1, 0, 0, 0, 0], 4000)
    assert sum("SAVEPOINT" not in query["sql"] for query in queries) == 2


@pytest.mark.parametrize(
    ("recruiter", "query"),
    [
        ("prolific", "PROLIFIC_PID"),
        ("sona", "id"),
        ("cloudresearch", "participantId"),
        ("link", "id"),
    ],
)
def test_a_leavers_held_place_turns_away_nobody_whom_a_recruiter_sent(recruiter, query):
    study = small_study(quota=1, recruiter=recruiter)
    Visitor(f"/s/trial/?{query}=11").agree().answer()
    assert enrolment.refusal(study) == ("held" if recruiter == "link" else None)
    assert Visitor(f"/s/trial/?{query}=22").agree().finish().code
    assert enrolment.refusal(study, "33") == "full"


def test_a_consent_with_no_answer_holds_its_place_for_two_minutes(later):
    study = small_study(quota=2)
    reading, _ = Visitor().agree(), Visitor().agree().answer()
    later(seconds=100)
    assert enrolment.refusal(study) == "held"
    later(seconds=21)
    assert Visitor().agree().words
    assert sorted(study.participants.values_list("hold", flat=True)) == ["", "active", "idle"]
    lifecycle.stop_study(study, COMMAND_LINE, Study.State.CLOSED)
    assert reading.finish().code


def test_only_those_who_left_without_an_answer_are_removed(later):
    study = small_study(quota=50)
    bare = [arrive(study, f"id{n}") for n in range(3)]
    kept = [arrive(study) for _ in range(3)] + [finisher(study), enrolment.start_preview(study)]
    answer(kept[0], pages=1)
    participants.withdraw(kept[1])
    participants.exclude(kept[2], "A colleague")
    later(minutes=3)
    kept.append(arrive(study))
    in_flight = answers.find(bare[0].token)
    assert places.remove_unanswered(study) == 3
    assert set(study.participants.all()) == set(kept)
    assert answers.store(in_flight, [1, 1, 1, 0, 0, 0, 0], 4000) is False


def test_the_demo_takes_so_many_strangers_and_can_then_be_deleted(later, monkeypatch):
    monkeypatch.setattr(lifecycle, "DEMO_QUOTA", 3)
    study = small_study(state="draft")
    lifecycle.open_demo(study, COMMAND_LINE)
    Visitor().agree().finish(), Visitor().agree().withdraw(), Visitor("/s/trial/?id=1").agree()
    later(hours=1)
    assert enrolment.refusal(study) == enrolment.refusal(study, "2") == "full"
    assert lifecycle.copy_study(study, "real", COMMAND_LINE).quota is None
    lifecycle.stop_study(study, COMMAND_LINE, Study.State.CLOSED)
    lifecycle.delete_study(study)
    assert not Participant.objects.exists() and Study.objects.get().slug == "real"
