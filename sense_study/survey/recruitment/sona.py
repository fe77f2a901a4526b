"""Granting SONA credit from the server. What SONA has not confirmed stays on a retry list."""

from http.client import HTTPException
from urllib.request import urlopen
from xml.etree import ElementTree

from django.db.models import F

from predictor.jobs import enqueue
from predictor.models import Job
from predictor.sense.progress import Progress
from sense_study.survey.models import Credit, Study
from sense_study.survey.recruitment.recruiters import credits_from_server, sona_url

TIMEOUT_SECONDS = 10
AUTOMATIC_ATTEMPTS = 5
MAX_REPLY_BYTES = 2**16
TITLE = "Grant SONA credit"


def owe_credit(study: Study, survey_code: str) -> None:
    """Call in the transaction that earns the credit, so that neither is stored alone."""
    if not (survey_code and credits_from_server(study)):
        return
    Credit.objects.get_or_create(study=study, survey_code=survey_code)
    from sense_study.survey import work  # its jobs act on studies, which come to owe credit

    if not work.grant_credits.jobs().filter(scope=study.job_scope, state=Job.State.QUEUED).exists():
        enqueue(work.grant_credits, TITLE, {"study_id": study.pk}, scope=study.job_scope)


def credit_is_waiting(study: Study, survey_code: str) -> bool:
    """Whether this code is on file, which it is only until its credit is granted or dismissed."""
    return study.credits.filter(survey_code=survey_code).exists()


def grant_credits(study: Study, everyone: bool, progress: Progress) -> int:
    """How many SONA granted. Each new finisher's job also retries earlier failures, a few times."""
    owed = (
        study.credits.all() if everyone else study.credits.filter(attempts__lt=AUTOMATIC_ATTEMPTS)
    )
    credits = list(owed.order_by("attempts", "pk"))
    granted = 0
    for done, credit in enumerate(credits):
        progress("Asking SONA", done, len(credits))
        row = Credit.objects.filter(pk=credit.pk)
        try:
            refusal = _ask(sona_url(study, credit.survey_code))
        except (OSError, HTTPException, ValueError) as error:
            # Name only the kind of error: its text may quote the link and so the token.
            cause = getattr(error, "code", type(error).__name__)
            row.update(attempts=F("attempts") + 1, error=f"SONA did not answer ({cause}).")
            if isinstance(cause, int):
                continue
            break  # Waiting out a time-out for each of the others would hold up the worker.
        if refusal:
            row.update(attempts=F("attempts") + 1, error=refusal)
        else:
            row.delete()
            granted += 1
    return granted


def _ask(url: str) -> str:
    """SONA's reason for refusing, or nothing if it granted the credit. HTTP 200 means neither."""
    with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
        body = response.read(MAX_REPLY_BYTES)
    try:
        reply = ElementTree.fromstring(body)
    except ElementTree.ParseError:
        return "The reply was not SONA's. Check the completion link."
    errors = " ".join(
        text.strip() for node in reply.iterfind(".//{*}Errors") for text in node.itertext()
    ).strip()
    if not errors and reply.findtext(".//{*}Result/{*}credit_status") == "G":
        return ""
    return f"SONA refused: {errors or 'it gave no reason'}"[:300]
