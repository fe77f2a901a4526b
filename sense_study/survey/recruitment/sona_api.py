"""One request to SONA's server-side completion link, and what its reply means."""

import re
import socket
import time
from contextlib import ExitStack, suppress
from http.client import HTTPException, HTTPResponse
from threading import Timer
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qsl, urlsplit
from urllib.request import HTTPHandler, HTTPSHandler, Request, build_opener
from xml.etree import ElementTree

TIMEOUT_SECONDS = 10.0
MAX_REPLY_BYTES = 2**16
# SONA does not publish this wording. Any other refusal waits for a researcher to read it.
ALREADY_CREDITED = re.compile(
    r"already (has|have|received|been (granted|given)) (the )?credit"
    r"|credit (has |was )?already (been )?(granted|given)",
    re.IGNORECASE,
)


class NoAnswer(Exception):
    """SONA could not be reached, or did not finish its reply in time."""


def ask(url: str) -> str:
    """Why the person still has no credit, or nothing if they have it. HTTP 200 means neither."""
    try:
        reply = ElementTree.fromstring(_fetch(url))
    except HTTPError as error:
        return f"SONA did not answer ({error.code})."
    except (ElementTree.ParseError, LookupError):
        reply = ElementTree.Element("unreadable")
    except (OSError, HTTPException, ValueError) as error:
        # Name only the kind of error: its text may quote the link and so the token.
        raise NoAnswer(f"SONA did not answer ({type(error).__name__}).") from None
    if reply.find(".//{*}WebstudyCreditResult") is None:
        return "The reply was not SONA's. Check the completion link."
    errors = " ".join(
        text.strip() for node in reply.iterfind(".//{*}Errors") for text in node.itertext()
    ).strip()
    granted = not errors and reply.findtext(".//{*}Result/{*}credit_status") == "G"
    if granted or ALREADY_CREDITED.search(errors):
        return ""
    for name, value in parse_qsl(urlsplit(url).query):
        if name.lower() in ("credit_token", "survey_code"):  # The whole team reads the reason.
            errors = errors.replace(value, "…")
    return f"SONA refused: {errors or 'it gave no reason'}"[:300]


def _fetch(url: str) -> bytes:
    """A socket's time-out starts again with each byte, so a timer hangs up on a dripping reply."""
    deadline = time.monotonic() + TIMEOUT_SECONDS

    class Impatient(HTTPSHandler, HTTPHandler):
        def do_open(self, http_class: Any, req: Request, **options: Any) -> HTTPResponse:
            class Connection(http_class):
                def connect(self) -> None:
                    super().connect()
                    timer = Timer(deadline - time.monotonic(), _hang_up, [self.sock])
                    stack.callback(timer.cancel)
                    timer.start()

            return super().do_open(Connection, req, **options)

    try:
        with ExitStack() as stack:
            opened = build_opener(Impatient).open(url, timeout=TIMEOUT_SECONDS)
            return stack.enter_context(opened).read(MAX_REPLY_BYTES)
    finally:
        if time.monotonic() >= deadline:
            raise TimeoutError


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
