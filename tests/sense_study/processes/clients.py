"""Browsers on bad connections."""

import socket
from contextlib import ExitStack, contextmanager, suppress

HALF_SENT = {
    "headers": "GET /s/trial/ HTTP/1.1\r\nHost: {host}\r\nAccept: te",
    "body": "POST /s/trial/ HTTP/1.1\r\nHost: {host}\r\nContent-Length: 99\r\n"
    "Content-Type: application/x-www-form-urlencoded\r\n\r\nconsent=ag",
}


def send(port, text, tls=None):
    connection = socket.create_connection(("127.0.0.1", port), timeout=20)
    if tls:
        connection = tls.wrap_socket(connection, server_hostname="localhost")
    connection.sendall(text.format(host=f"localhost:{port}").encode())
    return connection


@contextmanager
def stalled(port, text, count=200, tls=None):
    """Connections that send `text`, and then neither send nor read."""
    with ExitStack() as stack:
        yield [stack.enter_context(send(port, text, tls)) for _ in range(count)]


def until_closed(connection):
    received = b""
    with connection, suppress(ConnectionResetError):
        while chunk := connection.recv(65536):
            received += chunk
    return received
