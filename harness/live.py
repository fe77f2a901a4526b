"""The real program in subprocesses, over a data folder of its own."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting after {seconds} s"
        time.sleep(0.1)
    return value


@contextmanager
def new_database(server):
    """The address of a new, empty database on a PostgreSQL server."""
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server.rsplit('/', 1)[0]}/{name}"
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Live:
    """Set `env["DATABASE_URL"]` or `env["REDIS_URL"]` before the first call to use them."""

    def __init__(self, home):
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        self.env = os.environ | {"SENSE_HOME": str(home), "PYTHONPATH": str(ROOT)}
        self.env["DJANGO_SETTINGS_MODULE"] = "sense_study.settings"
        self.program = ROOT / "manage.py"
        self.processes = []

    def command(self, *args, check=True):
        return self._run([self.program, *args], check)

    def python(self, code):
        """Run code with Django set up and the tables made. Returns what it prints."""
        setup = (
            "import django; django.setup()\n"
            "from predictor.database import prepare_database; prepare_database()\n"
        )
        return self._run(["-c", setup + code], check=True).stdout.strip()

    def skip_demo(self):
        """With an account in place, `serve` does not spend seconds on the demo."""
        self.python(
            "from django.contrib.auth.models import User\n"
            "User.objects.create_superuser('admin', password='correct horse')"
        )
        self.password = "correct horse"

    def start(self, *args):
        """A command in the background. Its output is in the file `process.log`."""
        log = self.home.parent / f"{self.home.name}-{len(self.processes)}.log"
        with log.open("w") as out:
            process = subprocess.Popen(
                [sys.executable, self.program, *map(str, args)],
                env=self.env,
                stdout=out,
                stderr=subprocess.STDOUT,
                # Tests run in a shell's background would pass on an ignored Ctrl+C.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        process.log = log
        self.processes.append(process)
        return process

    def serve(self, *args, port=None):
        """Start the server and wait for it. Sets `url`, `port` and, if it is shown, `password`."""
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        server = self.start("serve", "--port", self.port, *args)
        wait_for(lambda: "Sign in:" in server.log.read_text() or server.poll() is not None)
        assert server.poll() is None, server.log.read_text()
        if shown := re.search(r"username admin, password (\S+)", server.log.read_text()):
            self.password = shown[1]
        return server

    def kill(self, process):
        """`kill -9` of a command and of all that it started."""
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(process.pid).children(recursive=True)
            process.kill()
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            process.wait()
            wait_for(lambda: not any(map(alive, family)))

    def close(self):
        for process in self.processes:
            if process.poll() is None:
                self.kill(process)

    def _run(self, args, check):
        done = subprocess.run(
            [sys.executable, *map(str, args)], env=self.env, capture_output=True, text=True
        )
        assert not (check and done.returncode), done.stderr
        return done


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
