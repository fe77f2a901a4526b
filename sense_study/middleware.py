from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from predictor.sense.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES

Handler = Callable[[HttpRequest], HttpResponseBase]

UNREAD = "sense.unread"
"""Marks a large request whose body the server will take only if it is told to go ahead."""
GO_AHEAD = 100


def declared_size(request: HttpRequest) -> int:
    length = request.META.get("CONTENT_LENGTH", "")
    return int(length) if length.isdecimal() else 0


def too_large(limit: int) -> str:
    return f"That is too large: the limit is {limit // 2**20} MB. Nothing was saved."


def study_error(path: str, status: int) -> HttpResponse | None:
    # The gateway imports this module before Django has loaded the models.
    from sense_study.survey.pages.errors import error_page

    return error_page(path, status)


def limit_request_size(get_response: Handler) -> Handler:
    """Refuse by the declared length, before any of the body is read. Only researchers upload."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if declared_size(request) > MAX_REQUEST_BYTES:
            uploading = request.content_type == "multipart/form-data" and request.user.is_staff
            limit = MAX_UPLOAD_BYTES if uploading else MAX_REQUEST_BYTES
            if declared_size(request) > limit:
                plain = HttpResponse(too_large(limit), status=413, content_type="text/plain")
                return study_error(request.path, 413) or plain
        return HttpResponse(status=GO_AHEAD) if UNREAD in request.META else get_response(request)

    return middleware
