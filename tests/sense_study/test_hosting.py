"""The arrangement of compose.yaml as plain processes, with two web servers behind Caddy."""

import json
import os
import re
import shutil
import ssl
import subprocess

import pytest
import requests

from harness.live import ROOT, free_port, wait_for
from harness.markup import choices_of, code_of, form_of
from harness.media import SHAPES, sound
from sense_study.processes.web import IDLE_SECONDS
from tests.helpers import needs
from tests.sense_study.processes.clients import HALF_SENT, stalled

STUDY = "from tests.sense_study.survey.helpers import small_study; small_study()"
ANSWERS = (
    "from sense_study.survey.models import Trial; print(Trial.objects.exclude(picks=None).count())"
)


@pytest.fixture
def hosted(postgres_url, redis_url, live, tmp_path):
    caddy = needs(shutil.which("caddy"), "Caddy is not installed")
    domain, ports = f"localhost:{free_port()}", [free_port(), free_port()]
    live.base = f"https://{domain}"
    live.env |= {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url, "SENSE_BASE_URL": live.base}
    live.skip_demo()
    live.python(STUDY + SHAPES.format(state="draft"))
    live.start("worker")
    live.webs = [live.serve("--no-worker", port=port) for port in ports]

    # For localhost Caddy signs its own certificate. Keep it off port 80 and the system's trust.
    local = f"admin off\nskip_install_trust\nhttp_port {free_port()}\ndefault_bind 127.0.0.1"
    config = tmp_path / "Caddyfile"
    config.write_text(
        (ROOT / "deploy/Caddyfile").read_text().replace("admin off", local).replace("30s", "2s")
    )
    env = os.environ | dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    env |= {"SENSE_DOMAIN": domain, "SENSE_UPSTREAMS": " ".join(f"127.0.0.1:{p}" for p in ports)}
    live.proxy_log = tmp_path / "caddy.log"
    with live.proxy_log.open("w") as log:
        live.processes.append(
            subprocess.Popen([caddy, "run", "--config", config], env=env, stderr=log)
        )
    wait_for(lambda: "certificate obtained" in live.proxy_log.read_text())

    with requests.Session() as live.web:
        live.web.trust_env = False
        live.web.verify = str(tmp_path / "caddy/pki/authorities/local/root.crt")
        live.web.headers["Origin"] = live.base
        yield live
    live.close()


def submit(hosted, page, **fields):
    action, hidden = form_of(page.text)
    # Older Caddy does not resend a POST that met a dead server; the participant's reload does.
    return wait_for(lambda: hosted.web.post(hosted.base + action, hidden | fields), seconds=30)


def post_in_admin(hosted, path, to="", files=None, **fields):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', hosted.web.get(hosted.base + path).text)
    return hosted.web.post(
        hosted.base + path + to, fields | {"csrfmiddlewaretoken": token[1]}, files=files
    )


def test_a_hosted_study_survives_the_loss_of_a_web_process(hosted):
    assert hosted.command("check", "--deploy", "--fail-level", "DEBUG").returncode == 0
    wait_for(lambda: hosted.web.get(f"{hosted.base}/health").json()["workers"])

    home = post_in_admin(hosted, "/admin/login/", username="admin", password=hosted.password)
    assert home.url == f"{hosted.base}/admin/"
    assert "Strict-Transport-Security" in home.headers
    assert "sessionid" in hosted.web.cookies
    assert all(cookie.secure for cookie in hosted.web.cookies)
    job = post_in_admin(hosted, "/admin/backup/")
    wait_for(lambda: "Download sense-study-" in hosted.web.get(job.url).text)

    long, tab = sound(seconds=59, rate=48_000), "/admin/studies/shapes/media/"  # past 5 MB
    job = post_in_admin(hosted, tab, "upload/", {"media": ("bouba.wav", long)})
    wait_for(lambda: "Stored: bouba.wav" in hosted.web.get(job.url).text)
    address = re.search(r'src="(/media/\w+\.wav)', hosted.web.get(hosted.base + tab).text)[1]
    whole = hosted.web.get(hosted.base + address)
    assert (whole.content, whole.headers["X-Content-Type-Options"]) == (long, "nosniff")
    for first, last in (0, 1), (70_000, 300_000):
        part = hosted.web.get(whole.url, headers={"Range": f"bytes={first}-{last}"})
        assert (part.status_code, part.content) == (206, long[first : last + 1])

    port, tls = int(hosted.base.split(":")[2]), ssl.create_default_context(cafile=hosted.web.verify)
    with stalled(port, HALF_SENT["body"], tls=tls), stalled(port, HALF_SENT["headers"], tls=tls):
        page = submit(
            hosted, hosted.web.get(f"{hosted.base}/s/trial/", timeout=10), consent="agree"
        )
    for number in range(4):
        if number == 2:
            hosted.kill(hosted.webs[0])
        page = submit(hosted, page, choice=list(choices_of(page.text).values())[:3])
    assert code_of(page.text)
    assert hosted.python(ANSWERS) == "4"

    # Even an error at the proxy logs neither who asked nor their private link.
    hosted.kill(hosted.webs[1])
    assert hosted.web.get(page.url).status_code == 502
    wait_for(lambda: "502" in hosted.proxy_log.read_text())
    private = page.url.rstrip("/").rsplit("/", 1)[1]
    assert not re.search(f"remote_ip|{re.escape(private)}", hosted.proxy_log.read_text())


def test_caddy_lets_go_of_an_idle_connection_before_the_web_server_does():
    caddy = needs(shutil.which("caddy"), "Caddy is not installed")
    command = [caddy, "adapt", "--config", ROOT / "deploy/Caddyfile"]
    config = subprocess.check_output(command, env=os.environ | {"SENSE_DOMAIN": "localhost"})
    [server] = json.loads(config)["apps"]["http"]["servers"].values()
    proxy = server["routes"][0]["handle"][0]["routes"][0]["handle"][-1]
    assert proxy["transport"]["keep_alive"]["idle_timeout"] < IDLE_SECONDS * 10**9
