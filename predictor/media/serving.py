"""Serving media with no session and no query. A name cannot be guessed, and never changes."""

import re
from collections.abc import Callable
from contextlib import suppress
from io import SEEK_END, BytesIO
from typing import IO

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from whitenoise.middleware import WhiteNoiseFileResponse
from whitenoise.responders import SlicedFile

from predictor.media.presenting import beeps_file
from predictor.models.media import ADDRESS, media_folder
from predictor.sense.media.tones import COUNTS, tones

Handler = Callable[[HttpRequest], HttpResponseBase]

TYPES = {"wav": "audio/wav", "png": "image/png", "jpg": "image/jpeg"}
HEADERS = {
    "Accept-Ranges": "bytes",
    "Cache-Control": "private, max-age=31536000, immutable",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
BLOCK = 64 * 1024
_FILE = re.compile(rf"{ADDRESS}(?P<name>[0-9a-f]{{32}}\.(?P<type>{'|'.join(TYPES)}))")
_RANGE = re.compile(r"bytes=(?=\d|-\d)(\d{0,18})-(\d{0,18})")


def serve_media(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not (asked := _FILE.fullmatch(request.path_info)):
            return get_response(request)
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        if file := _open(asked["name"]):
            return _respond(request, file, TYPES[asked["type"]])
        return HttpResponse("There is no such file.", status=404, content_type="text/plain")

    return middleware


def _open(name: str) -> IO[bytes] | None:
    with suppress(FileNotFoundError):
        return (media_folder() / name).open("rb")
    return next((BytesIO(tones(count)) for count in COUNTS if beeps_file(count) == name), None)


def _respond(request: HttpRequest, file: IO[bytes], content_type: str) -> HttpResponseBase:
    """Safari plays only what it can ask for in parts. WhiteNoise refuses a part of one byte."""
    size = file.seek(0, SEEK_END)
    first, last, headers = 0, size - 1, dict(HEADERS)
    if part := _RANGE.fullmatch(request.headers.get("Range", "")):
        first = int(part[1]) if part[1] else max(0, size - int(part[2]))
        last = min(last, int(part[2])) if part[1] and part[2] else last
        if first > last:
            file.close()
            return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
        headers["Content-Range"] = f"bytes {first}-{last}/{size}"
    headers |= {"Content-Type": content_type, "Content-Length": str(last - first + 1)}
    body = SlicedFile(file, first, last if request.method == "GET" else first - 1)
    response = WhiteNoiseFileResponse(body, status=206 if part else 200, headers=headers)
    response.block_size = BLOCK
    return response
