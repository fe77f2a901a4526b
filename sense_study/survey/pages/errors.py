"""What goes wrong under a study's address is said in the study's language."""

from contextlib import suppress

from django.db import DatabaseError, InterfaceError
from django.http import HttpResponse

from sense_study.survey.language import Wording, say, speaking
from sense_study.survey.models import Study
from sense_study.survey.pages.respond import HEADERS, show, slug_in
from sense_study.survey.running.content import last_wording

_KINDS = {400: "unreadable", 404: "missing", 408: "cut_off", 413: "unreadable"}


def wording_at(slug: str) -> Wording | None:
    with suppress(DatabaseError, InterfaceError):
        study = Study.objects.only("language", "rewordings").filter(slug=slug).first()
        return study.wording if study else None
    return last_wording.get(slug)


def error_page(path: str, status: int) -> HttpResponse | None:
    """None outside participants' addresses. Only its language tells that a study exists."""
    if not (slug := slug_in(path)):
        return None
    with speaking(wording_at(slug)):
        key = f"error.{_KINDS.get(status, 'ours')}"
        response = show("error", status, heading=say(f"{key}.heading"), lead=say(f"{key}.lead"))
    for name, value in HEADERS.items():
        response[name] = value
    return response
