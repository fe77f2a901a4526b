"""Granting SONA credit from the server. What SONA has not confirmed is asked for again."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min
from django.utils import timezone
from filelock import FileLock

from predictor.jobs import enqueue
from predictor.models import Job
from predictor.sense.files.home import folder
from predictor.sense.progress import Progress
from sense_study.survey.models import Credit, SpentId, Study
from sense_study.survey.models.recruitment import keyed_hash
from sense_study.survey.recruitment import sona_api
from sense_study.survey.recruitment.recruiters import credits_from_server, sona_url

TITLE = "Grant SONA credit"
PAUSES = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 360)]
"""After the first failure, the second and so on. The last goes on for as long as it takes."""


def owe_credit(study: Study, survey_code: str) -> None:
    """Call in the transaction that earns the credit, so that neither is stored alone."""
    if not (survey_code and credits_from_server(study)) or _was_granted(study, survey_code):
        return
    with transaction.atomic():
        if Credit.objects.get_or_create(study=study, survey_code=survey_code)[1]:
            # A job of its own: one that is already queued might run before this is committed.
            _queue(study, TITLE)


def credit_is_waiting(study: Study, survey_code: str) -> bool:
    """Whether this code is on file, which it is only until its credit is granted or dismissed."""
    return study.credits.filter(survey_code=survey_code).exists()


def grant_credits(study: Study, everyone: bool, progress: Progress) -> int:
    """Ask for the credit that is due, or for `everyone`'s. Says how many SONA granted."""
    with FileLock(folder("locks") / f"credit-{study.pk}.lock"):
        study.refresh_from_db()
        try:
            return _grant(study, everyone, progress)
        finally:
            _queue_retry(study)


def resume_retries() -> None:
    """Waiting credit has no job after a restore, an upgrade or a Cancel."""
    asking = Job.objects.filter(work="grant_credits", state__in=Job.ACTIVE)
    for study in Study.objects.exclude(credits=None):
        if not asking.filter(scope=study.job_scope).exists():
            _queue_retry(study)


def _grant(study: Study, everyone: bool, progress: Progress) -> int:
    owed = study.credits.all() if everyone else study.credits.filter(due_at__lte=timezone.now())
    keys = list(owed.order_by("attempts", "pk").values_list("pk", flat=True))
    granted = 0
    for done, pk in enumerate(keys):
        progress("Asking SONA", done, len(keys))
        row = Credit.objects.filter(pk=pk)
        if not (credit := row.first()):  # dismissed meanwhile
            continue
        # Put off first, so that not even a fault of ours can make the retry come at once.
        again = timezone.now() + PAUSES[min(credit.attempts, len(PAUSES) - 1)]
        row.update(attempts=credit.attempts + 1, due_at=again)
        try:
            refusal = _refusal(study, credit.survey_code)
        except sona_api.NoAnswer as error:
            row.update(error=str(error))
            # Waiting out a time-out for each of the others would hold up the worker.
            owed.filter(pk__in=keys[done:], due_at__lt=again).update(due_at=again)
            break
        if refusal:
            row.update(error=refusal)
            continue
        with transaction.atomic():
            SpentId.objects.get_or_create(study=study, digest=_digest(study, credit.survey_code))
            row.delete()
        granted += 1
    return granted


def _refusal(study: Study, survey_code: str) -> str:
    if _was_granted(study, survey_code):  # It was owed again just as SONA granted it.
        return ""
    if not credits_from_server(study):
        return "The completion link is no longer SONA's server-side link."
    return sona_api.ask(sona_url(study, survey_code))


def _queue_retry(study: Study) -> None:
    due = study.credits.aggregate(first=Min("due_at"))["first"]
    queued = Job.objects.filter(work="grant_credits", scope=study.job_scope, state=Job.State.QUEUED)
    if due and not queued.exclude(not_before__gt=due).exists():
        _queue(study, f"Ask again for SONA credit at {due:%H:%M} UTC", due)


def _queue(study: Study, title: str, not_before: datetime | None = None) -> None:
    from sense_study.survey import work  # its jobs act on studies, which come to owe credit

    params = {"study_id": study.pk}
    enqueue(work.grant_credits, title, params, scope=study.job_scope, not_before=not_before)


def _was_granted(study: Study, survey_code: str) -> bool:
    return SpentId.objects.filter(pk=_digest(study, survey_code)).exists()


def _digest(study: Study, survey_code: str) -> str:
    return keyed_hash("credited", study, survey_code)
