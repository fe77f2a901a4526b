"""A short way past the researchers' middleware, which would add half to an answer's cost."""

import re

from django.http import HttpRequest, HttpResponseBase

from predictor.sense.limits import MAX_REQUEST_BYTES
from sense_study.middleware import Handler, declared_size
from sense_study.survey.pages.questions import current
from sense_study.survey.pages.visit import HOME, PREVIEW

_OWN_PAGE = re.compile(f"/s/{HOME}")


def question_shortcut(get_response: Handler) -> Handler:
    """Questions use no session, account or CSRF cookie, and set their own headers."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        own = _OWN_PAGE.fullmatch(request.path_info)
        # A preview needs the session, and a large request must meet the limit on its size.
        if not own or own["route"] == PREVIEW or declared_size(request) > MAX_REQUEST_BYTES:
            return get_response(request)
        return current(request, **own.groupdict())

    return middleware
