"""Server-side credit, against a stand-in."""

import re
import time

import pytest
import requests
from django.utils import timezone

from harness.live import wait_for
from harness.markup import choices_of, form_of
from harness.sona import TOKEN
from harness.visitor import Visitor
from predictor.jobs.removal import sweep
from predictor.models import Job
from predictor.sense.errors import SenseError
from sense_study.survey.models import Credit, Study
from sense_study.survey.recruitment import sona, sona_api
from sense_study.survey.studies import lifecycle
from tests.sense_study.survey.helpers import everything_stored, log, stored

CODE = "7654321"
PEOPLE = "/admin/studies/trial/participants/"


@pytest.fixture
def study(new_study, sona_site):
    return new_study(recruiter="sona", completion_url=sona_site.link)


def finish(code=CODE):
    return Visitor(f"/s/trial/?id={code}").agree().finish()


def on_file(code=CODE):
    return code in everything_stored()


def test_credit_goes_once_after_the_last_answer(study, sona_site, run_jobs, later):
    visitor = Visitor(f"/s/trial/?id={CODE}").agree().answer()
    run_jobs()
    assert sona_site.asked == []
    assert TOKEN not in visitor.finish().html + Visitor(f"/s/trial/?id={CODE}").html
    run_jobs()
    later(days=1)
    run_jobs()
    assert (sona_site.asked, study.credits.count(), Job.objects.count()) == ([CODE], 0, 1)


@pytest.mark.parametrize(
    ("mood", "error"),
    [
        ("hang", "SONA did not answer (TimeoutError)."),
        ("drip_headers", "SONA did not answer (TimeoutError)."),
        ("drip_body", "SONA did not answer (TimeoutError)."),
        ("grant_and_hang_up", "SONA did not answer (RemoteDisconnected)."),
        ("fail", "SONA did not answer (500)."),
        ("refuse", "SONA refused: No code … for …."),
        ("sign_in", "The reply was not SONA's. Check the completion link."),
        ("rubbish", "The reply was not SONA's. Check the completion link."),
    ],
)
def test_unconfirmed_credit_is_asked_for_again_by_itself(
    study, sona_site, run_jobs, later, monkeypatch, mood, error
):
    visitor, sona_site.mood = finish(), mood
    with monkeypatch.context() as patch:
        if "Timeout" in error:
            patch.setattr(sona_api, "TIMEOUT_SECONDS", 0.5)
        run_jobs()
    assert stored(study.participants.usable().get()) == visitor.chosen
    assert list(study.credits.values_list("survey_code", "attempts", "error")) == [(CODE, 1, error)]
    sona_site.mood = "grant"
    later(minutes=1)
    run_jobs()
    assert (sona_site.asked, sona_site.credited) == ([CODE] * 2, {CODE})
    assert not study.credits.exists() and not Job.objects.exclude(state="done").exists()
    assert TOKEN not in repr(list(Job.objects.values()))


def test_credit_whose_job_is_gone_is_asked_for_again(study, sona_site, run_jobs):
    finish()
    Job.objects.all().delete()  # as a restore does
    for _ in range(2):
        sweep()
    assert Job.objects.count() == 1
    run_jobs()
    assert sona_site.credited == {CODE}


def test_the_pauses_grow_and_the_retries_never_end(study, sona_site, run_jobs, later):
    sona_site.mood, pauses = "refuse", []
    finish()
    for _ in range(7):
        run_jobs()
        wait = Job.objects.get(state="queued").not_before - timezone.now()
        pauses.append(round(wait.total_seconds() / 60))
        later(seconds=wait.total_seconds())
    assert (pauses, len(sona_site.asked)) == ([1, 5, 15, 60, 360, 360, 360], 7)


def test_a_silent_sona_costs_one_wait_however_many_are_owed(study, sona_site, run_jobs, later):
    sona_site.mood = "grant_and_hang_up"
    for code in ("11", "22", "33"):
        finish(code)
    run_jobs()
    assert sona_site.asked == ["11"]
    sona_site.mood = "grant"
    later(minutes=1)
    run_jobs()
    assert (sona_site.asked, study.credits.count()) == (["11", "22", "33", "11"], 0)


@pytest.mark.parametrize("policy", [False, True])
def test_credit_without_finishing_is_a_setting(study, sona_site, run_jobs, policy):
    Study.objects.update(credit_without_finishing=policy)
    Visitor("/s/trial/?id=7654321").send(consent="decline")
    Visitor("/s/trial/?id=7654322").agree().withdraw()
    run_jobs()
    assert sona_site.asked == ["7654321", "7654322"] * policy
    assert not on_file("7654321") and not on_file("7654322")


def test_granted_credit_is_never_asked_for_again(study, sona_site, run_jobs):
    Study.objects.update(credit_without_finishing=True)
    for _ in range(2):
        Visitor(f"/s/trial/?id={CODE}").send(consent="decline")
        run_jobs()
    finish()
    assert not sona.credit_is_waiting(study, CODE)
    Credit.objects.create(study=study, survey_code=CODE)  # as a race with the grant would
    sona.grant_credits(study, True, lambda *_: None)
    assert (sona_site.asked, study.credits.count()) == ([CODE], 0)


@pytest.mark.parametrize("end", ["granted", "dismissed"])
def test_a_withdrawn_finishers_code_stays_only_while_her_credit_waits(
    study, sona_site, run_jobs, later, as_, end
):
    sona_site.mood = "refuse"
    visitor = finish()
    run_jobs()
    visitor.withdraw()
    assert sona.credit_is_waiting(study, CODE)
    if end == "dismissed":
        as_("editor").post(f"{PEOPLE}credits/{study.credits.get().pk}/")
    sona_site.mood = "grant"
    later(minutes=1)
    run_jobs()
    assert sona_site.credited == ({CODE} if end == "granted" else set())
    assert not sona.credit_is_waiting(study, CODE) and not on_file()


def test_one_credit_is_dismissed_and_the_rest_are_tried_at_once(study, sona_site, run_jobs, as_):
    sona_site.mood = "refuse"
    finish("11"), finish("22")
    run_jobs()
    page = as_("editor").get(PEOPLE).text
    first = re.search(r'action="(\S+/credits/\d+/)"', page)[1]
    assert page.index(str(study.participants.earliest("pk"))) < page.index(first)
    assert as_("viewer").post(first).status_code == 403
    for _ in range(2):
        as_("editor").post(first)
    assert [entry[0] for entry in log(study) if entry[1] == "dismissed SONA credit"] == ["editor"]
    sona_site.mood = "grant"
    as_("editor").post(f"{PEOPLE}credits/")
    run_jobs()
    assert (sona_site.credited, study.credits.count()) == ({"22"}, 0)


def test_credit_waits_while_the_link_is_not_the_server_side_one(study, sona_site, run_jobs):
    finish().withdraw()
    Study.objects.update(completion_url=sona_site.link.replace("SonaAPI.svc", "x"), state="closed")
    run_jobs()
    assert sona_site.asked == [] and "no longer" in study.credits.get().error
    with pytest.raises(SenseError, match="credit is still waiting"):
        lifecycle.check_deletable(Study.objects.get())


OPEN = """
from harness.studies import make_design, make_study
make_study(design=make_design(["head"]), recruiter="sona", completion_url={!r})
"""
PRELUDE = """
import time
from datetime import timedelta
from django.db import transaction
from django.db.models import F
from predictor.jobs import enqueue
from predictor.jobs.execute import execute
from predictor.models import Job
from sense_study.survey import work
from sense_study.survey.models import Credit, Study
from sense_study.survey.recruitment import sona
study = Study.objects.get()
"""
A_MINUTE_PASSES = """
Credit.objects.update(due_at=F("due_at") - timedelta(minutes=1))
Job.objects.update(not_before=F("not_before") - timedelta(minutes=1))
"""
RETRY_IS_QUEUED = "print(Job.objects.filter(state='queued').exclude(not_before=None).count())"
TRY_NOW = """
job = enqueue(work.grant_credits, "Now", {"study_id": study.pk, "everyone": True})
while Job.objects.get(pk=job.pk).state == "queued":
    time.sleep(0.1)
"""


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_real_workers_retry_after_a_restart_and_never_ask_twice_at_once(
    live, sona_site, request, database
):
    if database == "postgres":
        live.env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    live.python(OPEN.format(sona_site.link))
    live.skip_demo()
    live.serve("--no-worker")
    first, sona_site.mood = live.start("worker", "--lane", "quick"), "fail"
    html = requests.get(f"{live.url}/s/trial/?id={CODE}").text
    for _ in range(3):  # the consent and two questions
        action, hidden = form_of(html)
        fields = {"consent": "agree", "choice": list(choices_of(html).values())[:3]}
        html = requests.post(live.url + action, hidden | fields).text
    wait_for(lambda: sona_site.asked and live.python(PRELUDE + RETRY_IS_QUEUED) == "1")
    live.kill(first)

    sona_site.mood = "grant_when_woken"
    live.python(PRELUDE + A_MINUTE_PASSES)
    for _ in range(2):
        live.start("worker", "--lane", "quick")
    wait_for(lambda: len(sona_site.asked) == 2)
    live.python(PRELUDE + TRY_NOW)
    time.sleep(0.5)
    sona_site.wake.set()
    unfinished = "print(Credit.objects.count(), Job.objects.exclude(state='done').count())"
    wait_for(lambda: live.python(PRELUDE + unfinished) == "0 0")
    assert (sona_site.asked, sona_site.credited) == ([CODE] * 2, {CODE})


EARLY_JOB = """
from concurrent.futures import ThreadPoolExecutor
def work_off():
    for job in Job.due():
        execute(job.pk)
sona.owe_credit(study, "11")
with transaction.atomic(), ThreadPoolExecutor() as worker:
    sona.owe_credit(study, "22")
    worker.submit(work_off).result()
work_off()
"""


def test_a_job_that_runs_before_a_finishers_commit_does_not_lose_her_credit(
    live, postgres_url, sona_site
):
    live.env["DATABASE_URL"] = postgres_url
    live.python(OPEN.format(sona_site.link) + PRELUDE + EARLY_JOB)
    assert sona_site.asked == ["11", "22"]
