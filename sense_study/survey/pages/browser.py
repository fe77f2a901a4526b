"""The one cookie that agreeing sets. Every page works without it."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from sense_study.survey.models import ConsentVersion, Participant

LAST_RUN = "survey"
DAYS = 30
# Release 0.1.0's template promised this of the cookie, and forms that still do are held to it.
_SHORT_PROMISE = "until you close your browser"


def lasts(consent: ConsentVersion | None) -> bool:
    return consent is not None and _SHORT_PROMISE not in " ".join(consent.text.split())


def remember(request: HttpRequest, response: HttpResponse, person: Participant, path: str) -> None:
    """`path` is where the person's recruiter id leads, or the study's link if they have none.

    So a lasting cookie works only together with that id, and the next person at the computer
    neither gains from it nor replaces it.
    """
    name, value, age = LAST_RUN, person.token, None
    if person.resume_token:
        name, value = _proof(person.resume_token)
        age = timedelta(days=DAYS) if lasts(person.consent) else None
    response.set_cookie(
        name, value, age, path=path, secure=request.is_secure(), httponly=True, samesite="Lax"
    )


def agreed_here(request: HttpRequest, resume_token: str) -> bool:
    name, value = _proof(resume_token)
    return constant_time_compare(request.COOKIES.get(name, ""), value)


def last_run(request: HttpRequest) -> str:
    token = request.COOKIES.get(LAST_RUN, "")
    return token if token.isprintable() else ""


def _proof(resume_token: str) -> tuple[str, str]:
    digest = salted_hmac("agreed here", resume_token, algorithm="sha256").hexdigest()
    return f"survey-{digest[:8]}", digest[8:40]
