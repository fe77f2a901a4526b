"""What every participant's page shares."""

import logging
import re
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_exempt

from sense_study.survey.language import speaking
from sense_study.survey.pages.group_commit import GroupCommit
from sense_study.survey.running.content import last_wording

View = Callable[..., HttpResponse]

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
}
METHODS = ("GET", "HEAD", "POST")

log = logging.getLogger(__name__)
_commits = GroupCommit()


def participant_page(view: View) -> View:
    """A secret in the link, not a cookie, says who is asking.

    So there is no cookie for another site to borrow, and the page works in a frame.
    """

    @csrf_exempt
    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method not in METHODS:
            return HttpResponseNotAllowed(METHODS)
        form = request.POST  # Read now, so that a slow connection holds up nobody else.
        work = partial(view, request, **kwargs)
        # Only a POST writes. A transaction would take SQLite's one write lock.
        shares_a_commit = request.method == "POST" and connection.vendor == "sqlite"
        try:
            response = _commits.run(work) if shares_a_commit else work()
        except (DatabaseError, InterfaceError) as error:
            # Only the first line: PostgreSQL quotes the row's values in the rest.
            log.error("A participant was asked to try again: %s", str(error).partition("\n")[0])
            fields = [(name, value) for name, values in form.lists() for value in values]
            with speaking(last_wording.get(slug_in(request.path))):
                response = show("retry", status=503, fields=fields, target=request.get_full_path())
        for name, value in HEADERS.items():
            response[name] = value
        response["Content-Length"] = len(response.content)
        response.xframe_options_exempt = True
        return response

    return wrapped


def slug_in(path: str) -> str:
    found = re.match(r"/s/([\w-]+)", path)
    return found[1] if found else ""


def render(screen: str, **context: Any) -> str:
    """In the study's language. With no request in the context, nothing here loads a session."""
    with speaking(context.get("study")) as wording:
        usual = {"layout": "survey/page.html", "wording": wording}
        return render_to_string(f"survey/{screen}.html", usual | context)


def show(screen: str, status: int = 200, **context: Any) -> HttpResponse:
    return HttpResponse(render(screen, **context), status=status)


def see(path: str) -> HttpResponse:
    """After a POST, so that Reload and Back never send it again."""
    return HttpResponse(status=303, headers={"Location": path})
