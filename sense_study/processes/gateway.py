"""Between the network and Django: all waiting for a client is done here, where it is cheap.

Django runs on a few threads, and one that waited for a slow client would be lost to everyone
else. So a request gets a thread only once it has arrived whole, and a long reply gives the
thread back between blocks.
"""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler
from granian.rsgi import RSGIProtocolClosed, RSGIReadError, Scope

from predictor.database import drop_dead_connection
from predictor.sense.limits import MAX_REQUEST_BYTES
from sense_study.middleware import GO_AHEAD, UNREAD, study_error, too_large
from sense_study.processes.threads import Threads

THREADS = 14  # Also the most answers that can share one commit to SQLite.
DOOR_THREADS = 2  # Newcomers take a study's lock in turn, so more would only wait for it.
PATIENCE = 30  # Seconds that a client may be silent.
SLOWEST = 1000  # Bytes a second. Below this a body runs out of patience, however it trickles.
BLOCK = 64 * 1024  # The most of one body or download that is held in memory.
MAX_SPOOLED = 512 * 2**20  # On disk at once, from all senders not known to be researchers.

Environ = dict[str, Any]
_STUDY_LINK = re.compile("/s/[^/]+/")


class Refused(Exception):
    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


class Reply:
    """Django's response, a block at a time. Made and advanced on one of Django's threads."""

    def __init__(self, django: WSGIHandler, environ: Environ) -> None:
        drop_dead_connection()
        self.response = django(environ, self._start)
        self.status = self.response.status_code
        self._chunks: Iterator[bytes] = iter(self.response)
        self.advance()

    def _start(self, status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        self.headers = headers

    def advance(self) -> None:
        self.block, self.more = b"", True
        for chunk in self._chunks:
            self.block += chunk
            if self.response.streaming and len(self.block) >= BLOCK:
                return
        self.close()

    def close(self) -> None:
        self.more = False
        self.response.close()


class Gateway:
    """An application in granian's own protocol, RSGI."""

    def __init__(self, django: WSGIHandler) -> None:
        self.django = django
        self.threads = Threads(THREADS)
        self.door = Threads(DOOR_THREADS)
        self.spooled = 0

    async def __rsgi__(self, scope: Scope, client: Any) -> None:
        try:
            reply = await self._reply(_environ(scope), client)
        except Refused as refusal:
            page = await self.threads.run(study_error, scope.path, refusal.status)
            headers = list(page.items()) if page else [("Content-Type", "text/plain")]
            said = page.text if page else refusal.message
            client.write_str(refusal.status, [*headers, ("Connection", "close")], said)
            return
        if reply.more:
            await self._stream(reply, client)
        else:
            client.write_bytes(reply.status, reply.headers, reply.block)

    async def _reply(self, environ: Environ, client: Any) -> Reply:
        # A rush of newcomers has its own queue, so it holds up nobody who is answering.
        threads = self.door if _STUDY_LINK.fullmatch(environ["PATH_INFO"]) else self.threads
        declared = int(environ.get("CONTENT_LENGTH", 0))
        if not declared and "HTTP_TRANSFER_ENCODING" not in environ:
            return await threads.run(Reply, self.django, environ)
        if declared > MAX_REQUEST_BYTES:
            verdict = await threads.run(Reply, self.django, environ | {UNREAD: True})
            if verdict.status != GO_AHEAD:
                return verdict
        with SpooledTemporaryFile(BLOCK) as body:
            try:
                await self._receive(client, body, declared)
            except (TimeoutError, RSGIReadError):
                message = "Only part of that arrived. Nothing was saved. Reload to send it again."
                raise Refused(408, message) from None
            except OSError:
                raise Refused(507, "The server's disk is full. Nothing was saved.") from None
            environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return await threads.run(Reply, self.django, environ)

    async def _receive(self, client: Any, body: IO[bytes], declared: int) -> None:
        now, reader = asyncio.get_running_loop().time, client.reader()
        deadline, counted, ended = now() + PATIENCE, 0, False
        try:
            while not ended:
                async with asyncio.timeout_at(deadline):
                    chunk, ended = await reader.read()
                deadline = min(now() + PATIENCE, deadline + len(chunk) / SLOWEST)
                size = body.tell() + len(chunk)
                if size > max(declared, MAX_REQUEST_BYTES):
                    raise Refused(413, too_large(MAX_REQUEST_BYTES))
                if size > BLOCK and declared <= MAX_REQUEST_BYTES:
                    self.spooled, counted = self.spooled + size - counted, size
                    if self.spooled > MAX_SPOOLED:
                        raise Refused(503, "The server is busy. Reload to send that again.")
                body.write(chunk)
                ended = ended or size == declared > 0
        finally:
            self.spooled -= counted
        if body.tell() < declared:
            raise RSGIReadError

    async def _stream(self, reply: Reply, client: Any) -> None:
        writer = client.writer(reply.status, reply.headers)
        try:
            with suppress(TimeoutError, RSGIProtocolClosed):
                while reply.block:
                    # The network's buffers are large, so a slow reader is silent for long spells.
                    async with asyncio.timeout(10 * PATIENCE):
                        await writer.write_bytes(reply.block)
                    if not reply.more:
                        return
                    await self.threads.run(reply.advance)
        finally:
            if reply.more:
                writer.abort()
                await self.threads.run(reply.close)


def _environ(scope: Scope) -> Environ:
    host, _, port = scope.server.rpartition(":")
    environ = {
        "REQUEST_METHOD": scope.method,
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": BytesIO(),
    }
    for name, value in scope.headers.items():
        if "_" not in name:  # or X_Forwarded_Proto could pass for the proxy's own header
            key = name.upper().replace("-", "_")
            environ[key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"] = value
    return environ
