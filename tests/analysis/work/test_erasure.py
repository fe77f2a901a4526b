"""What a withdrawal, a change of role and the passing of time do to jobs."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from analysis.people.rehearsing import simulate
from analysis.report import build
from analysis.work import data, explore, reports
from harness.studies import make_study
from predictor.jobs import erase_personal_files, queue
from predictor.jobs.execute import execute
from predictor.jobs.removal import sweep
from predictor.models import Job
from sense_study.survey.running.participants import withdraw
from sense_study.survey.studies.access import COMMAND_LINE, Role
from sense_study.survey.studies.team import set_role
from sense_study.work import backup_job
from tests.analysis.helpers import add_person

pytestmark = pytest.mark.django_db(transaction=True)

TAB = "/admin/studies/trial/results/"
WITHDREW = "Someone withdrew from the study"


def fresh(job):
    return Job.objects.get(pk=job.pk)


def finished(job):
    """As if it had written one file."""
    job.folder.mkdir(parents=True, exist_ok=True)
    (job.folder / "out.csv").write_text("answers")
    result = {"files": ["out.csv"]}
    Job.objects.filter(pk=job.pk).update(state="done", result=result, ended_at=timezone.now())
    return job


def file_url(job):
    return reverse("jobs:download", args=[job.pk, "out.csv"])


def responses():
    return {"responses": SimpleUploadedFile("raw.csv", b"Jo Bloggs, 10.0.0.1")}


def test_a_withdrawal_removes_what_holds_answers_and_says_so(start, study, admin_client):
    holding = [
        start(reports.build_report),
        start(data.export_file, name="long", options=[]),
        start(data.check_files.check, responses()),
        start(explore.compare_models, simulated=False),
        start(explore.simulate_power, study="trial"),
    ]
    others = [
        start(reports.build_rehearsal),
        start(data.export_file, name="design", options=[]),
        start(data.export_file, name="long", options=["simulated"]),
        start(data.export_file, scope=make_study("other").job_scope, name="long", options=[]),
        start(data.import_files),
        start(backup_job, scope=queue.EVERYTHING),
    ]
    for job in holding + others:
        finished(job)
    waiting = start(backup_job, scope=queue.EVERYTHING)
    withdraw(add_person(study))

    for job in map(fresh, holding):
        assert (job.params, job.result, job.folder.exists()) == ({}, {}, False)
        assert WITHDREW in admin_client.get(file_url(job), follow=True).text
    for page in (TAB, f"{TAB}files/results.zip", "/admin/studies/trial/compare/", "/admin/power/"):
        assert WITHDREW in admin_client.get(page, follow=True).text
    assert all(admin_client.get(file_url(job)).getvalue() == b"answers" for job in others)
    assert fresh(waiting).state == "queued"


def test_power_from_a_study_belongs_to_that_study(study, admin_client):
    plan = {"participants": 50, "questions": 4, "per_participant": 2, "targets": 3}
    admin_client.post("/admin/power/", plan | {"distractors": 4, "modalities": 1, "study": "trial"})
    assert Job.objects.get().scope == study.job_scope


def test_a_report_that_read_someone_who_then_withdraws_starts_again(
    start, study, admin_client, monkeypatch
):
    leaver, _ = add_person(study), add_person(study)
    job = start(reports.build_report, study_id=study.pk)

    def write_report(*args, real=build.write_report):
        report = real(*args)
        withdraw(leaver)
        return report

    with monkeypatch.context() as patch:
        patch.setattr(build, "write_report", write_report)
        execute(job.pk)
    assert fresh(job).state == "queued" and not list(job.folder.glob("[!.]*"))
    execute(job.pk)
    assert "The analysis covers 1 person" in admin_client.get(TAB).text


def test_a_job_that_reads_just_before_the_withdrawal_commits_is_caught(start, study):
    with transaction.atomic():
        erase_personal_files(study.job_scope)
        job = finished(start(data.export_file, name="long", options=[]))
    assert fresh(job).state == "removed" and not job.folder.exists()


def test_an_import_under_way_stops_and_says_why(start, study, run_jobs):
    job = start(data.import_files, responses(), slug="trial", hints={})
    Job.objects.filter(pk=job.pk).update(state="running")
    withdraw(add_person(study))
    run_jobs()
    assert fresh(job).state == "removed" and WITHDREW in fresh(job).error


def test_a_cleared_rehearsal_leaves_the_real_report(start, study, run_jobs):
    simulate(study, COMMAND_LINE, 2, effect=0)
    real, rehearsal = (
        finished(start(reports.build_report)),
        finished(start(reports.build_rehearsal)),
    )
    start(reports.clear_rehearsal, study_id=study.pk)
    run_jobs()
    assert (fresh(real).state, fresh(rehearsal).error) == ("done", "The simulation was cleared.")


def test_files_follow_the_role_that_a_person_has_now(start, study, admin_user, admin_client):
    jobs = [
        finished(start(backup_job, scope=queue.EVERYTHING)),
        finished(start(data.export_file, name="long", options=["recruiter_ids"])),
        finished(start(data.export_file, name="long", options=[])),
        finished(start(reports.build_report)),
    ]

    def allowed():
        codes = [admin_client.get(file_url(job)).status_code for job in jobs]
        assert codes == [admin_client.get(job.get_absolute_url()).status_code for job in jobs]
        assert set(codes) <= {200, 403}
        return [code == 200 for code in codes]

    users = type(admin_user).objects
    study.memberships.create(user=users.create(username="other"), role=Role.OWNER)
    users.update(is_superuser=False)
    for role, refused in [(Role.OWNER, 1), (Role.EDITOR, 2), (Role.VIEWER, 3), (None, 4)]:
        set_role(study, COMMAND_LINE, admin_user, role)
        assert allowed() == [False] * refused + [True] * (4 - refused)
    users.update(is_superuser=True)
    assert all(allowed())


def test_uploads_go_after_a_day_and_backups_after_a_week(start, run_jobs, admin_client):
    unconfirmed = finished(start(data.check_files.check, responses()))
    backup = finished(start(backup_job, scope=queue.EVERYTHING))
    report = finished(start(reports.build_report, responses()))  # as a crash would leave it
    failed = start(data.import_files, responses(), slug="trial", hints={})
    run_jobs()
    queue.cancel(cancelled := start(explore.find_phonesthemes, responses()))
    assert "deleted 24 hours after" in admin_client.get(failed.get_absolute_url()).text

    def after(**time):
        Job.objects.update(ended_at=timezone.now() - timedelta(**time))
        sweep()
        return [job.folder.exists() for job in (unconfirmed, failed, cancelled, backup, report)]

    assert all(after(hours=23)) and not report.uploads.exists()
    assert after(hours=25) == [False, False, False, True, True]
    confirm = reverse("preview", args=[unconfirmed.pk])
    assert "kept for 24 hours" in admin_client.post(confirm, follow=True).text
    assert after(days=8) == [False, False, False, False, True]
    assert "kept for 7 days" in admin_client.get(file_url(backup), follow=True).text


def test_a_backup_says_who_has_withdrawn_since_and_can_be_deleted(start, admin_client):
    study = make_study("later")
    person = study.participants.create(finished=True)
    backup = finished(start(backup_job, scope=queue.EVERYTHING))
    url = backup.get_absolute_url()
    assert "since withdrawn" not in admin_client.get(url).text
    withdraw(person)
    assert "since withdrawn (1)" in admin_client.get(url).text
    assert "A researcher deleted its files" in admin_client.post(f"{url}discard/", follow=True).text
    sweep()
    assert not list(backup.folder.glob("*.zip"))
