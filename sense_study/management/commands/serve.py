import os
import socket
import time
from threading import Thread
from typing import Any

from django.db import connection

from predictor.cli.arguments import switch, value
from predictor.cli.command import SenseCommand
from predictor.models import Job
from predictor.sense.errors import SenseError
from sense_study import environment, first_start
from sense_study.processes.presence import running
from sense_study.processes.supervisor import Workers

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(SenseCommand):
    help = "Run the web server and its workers. The first start makes an account and a demo."
    arguments = [
        value("--host", "0.0.0.0 lets other computers in", "127.0.0.1"),
        value("--port", "the port to listen on", 8000),
        value("--processes", "web processes", 1),
        switch("--no-worker", "when `worker` runs elsewhere"),
    ]

    @running()
    def handle(self, host: str, port: int, processes: int, no_worker: bool, **_: Any) -> None:
        from sense_study.processes import web

        if not 0 < port < 65536:
            raise SenseError("The port must be between 1 and 65535.")
        address = web.free_address(host, port)
        base_url = self.share_base_url(host, port)
        first_start.prepare(self.progress)
        self.end_bar()
        welcome = first_start.welcome(base_url)
        connection.close()

        Thread(target=self.announce, args=[address, port, welcome], daemon=True).start()
        workers = Workers([] if no_worker else Job.Lane.values)
        workers.start()
        try:
            web.serve(address, port, processes)
        finally:
            workers.stop()
        self.note("Stopped.")

    @staticmethod
    def share_base_url(host: str, port: int) -> str:
        """The child processes read their settings from the environment."""
        if not os.environ.get("SENSE_BASE_URL"):
            if host in EVERY_ADDRESS:
                host = socket.gethostname()
                os.environ.setdefault("SENSE_ALLOWED_HOSTS", "*")
            host = f"[{host}]" if ":" in host else host
            os.environ["SENSE_BASE_URL"] = f"http://{host}:{port}"
        return environment.base_url()

    def announce(self, address: str, port: int, welcome: str) -> None:
        """Print the addresses only once they work."""
        here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        while True:
            try:
                socket.create_connection((here, port)).close()
                break
            except OSError:
                time.sleep(0.1)
        self.stdout.write(welcome)
        self.stdout.flush()
