"""The web server."""

import errno
import resource
import socket
import sys
from contextlib import suppress
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from predictor.sense.errors import SenseError
from sense_study.processes.supervisor import GRACE_SECONDS, end_with_parent

IDLE_SECONDS = 30  # For headers to arrive, or a next request. The Caddyfile must stay below it.


def free_address(host: str, port: int) -> str:
    """The host's numeric address. Granian would share a taken port in silence, so try it first."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address[:2], family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SenseError(
                f"Port {port} is taken, perhaps by a sense-study that is already running. "
                f"Stop that program, or choose another port: sense-study serve --port {port + 1}"
            ) from error
        raise SenseError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    return str(address[0])


def _application() -> Any:
    end_with_parent()
    # A thread that holds a database lock must not wait Python's usual 5 ms after each query.
    sys.setswitchinterval(0.0005)
    # Each connection is an open file, and macOS starts a program with room for 256.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, 10_240)), most))
    from sense_study.wsgi import application

    # isort: split
    # Its error pages need the models, which the line above has loaded.
    from sense_study.processes.gateway import Gateway

    return Gateway(application)


def serve(address: str, port: int, processes: int) -> None:
    """Returns after SIGINT or SIGTERM. There is no access log: it would hold addresses."""
    Granian(
        "sense_study.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,  # the one mode in which a silent connection is always closed
        http1_settings=HTTP1Settings(header_read_timeout=1000 * IDLE_SECONDS),
        workers=processes,
        backlog=4096,
        backpressure=4096,
        backpressure_timeout=10_000,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=GRACE_SECONDS,
        log_level=LogLevels.error,
    ).serve(target_loader=_application, wrap_loader=False)
