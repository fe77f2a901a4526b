import json
import signal
from urllib.request import urlopen

import psutil

from harness.live import alive, wait_for
from tests.predictor.jobs.scripts import ENQUEUE, PROGRAM, STATE


def healthy(live):
    return json.load(urlopen(f"{live.url}/health")) == {"database": True, "workers": True}


def test_serve_restarts_a_worker_explains_a_taken_port_and_stops_cleanly(live):
    live.program = PROGRAM
    live.skip_demo()
    server = live.serve()
    wait_for(lambda: healthy(live))

    second = live.command("serve", "--port", live.port, check=False)
    assert second.returncode == 1
    assert f"Port {live.port} is taken" in second.stderr
    assert "Traceback" not in second.stderr

    steps = live.home / "jobs" / live.python(ENQUEUE) / "steps"
    wait_for(lambda: steps.exists() and steps.read_text())
    psutil.Process(int(steps.read_text().split()[1])).kill()
    wait_for(lambda: live.python(STATE) == "running 2")

    family = psutil.Process(server.pid).children(recursive=True)
    server.send_signal(signal.SIGINT)
    assert server.wait(30) == 0
    wait_for(lambda: not any(map(alive, family)))
    assert live.python(STATE) == "queued 2"
    assert "Traceback" not in server.log.read_text()


def test_no_process_outlives_a_killed_server(live):
    live.skip_demo()
    server = live.serve()
    wait_for(lambda: healthy(live))
    family = psutil.Process(server.pid).children(recursive=True)
    assert len(family) >= 3
    server.kill()
    wait_for(lambda: not any(map(alive, family)))
