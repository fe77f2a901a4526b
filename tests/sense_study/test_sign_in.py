from datetime import timedelta

import pytest
from axes.models import AccessAttempt, AccessLog
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from tests.helpers import run

RIGHT = "the right password"


@pytest.fixture(autouse=True)
def accounts(db):
    for name in ("ada", "eve"):
        User.objects.create_user(name, password=RIGHT, is_staff=True)


def attempt(client, password, name="ada", **headers):
    return client.post("/admin/login/", {"username": name, "password": password}, **headers)


def guess(client):
    addresses = (f"192.0.2.{n}" for n in range(10))
    return [attempt(client, "wrong", REMOTE_ADDR=address).status_code for address in addresses]


def test_ten_failures_from_any_addresses_pause_that_name_alone():
    assert guess(Client()) == [200] * 9 + [429]
    assert "Too many attempts" in attempt(Client(), RIGHT).text
    assert attempt(Client(), RIGHT, "eve").status_code == 302


def test_trying_during_the_pause_does_not_lengthen_it():
    guess(Client())
    for minutes, password, status in ((9, "wrong", 429), (2, RIGHT, 302)):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))
        assert attempt(Client(), password).status_code == status


def test_a_stranger_cannot_lock_a_researcher_out_of_her_own_browser():
    hers, strangers = Client(), Client()
    for client, name in ((hers, "ada"), (strangers, "eve")):
        attempt(client, RIGHT, name)
        assert client.post("/admin/logout/").url == "/admin/login/"
    guess(Client())
    assert attempt(strangers, RIGHT).status_code == 429
    assert attempt(hers, RIGHT).status_code == 302


def test_her_own_browser_is_throttled_too(client):
    attempt(client, RIGHT)
    client.post("/admin/logout/")
    assert guess(client)[-1] == 429


def test_no_address_or_password_is_stored(client):
    attempt(client, "my other secret", "eve")
    attempt(client, RIGHT)
    stored = str([*AccessAttempt.objects.values(), *AccessLog.objects.values()])
    assert "eve" in stored and "ada" in stored
    assert "127.0.0.1" not in stored and "my other secret" not in stored


def test_changing_ones_own_password(client):
    attempt(client, RIGHT)
    form = {"old_password": RIGHT, "new_password1": "a newer phrase"}
    form["new_password2"] = form["new_password1"]
    assert "is changed" in client.post("/admin/password_change/", form, follow=True).text


def test_error_pages_explain_themselves(monkeypatch):
    client = Client(raise_request_exception=False)
    assert "There is no such page" in client.get("/nowhere/").text
    assert "SENSE_BASE_URL" in client.get("/admin/", HTTP_HOST="other.example.org").text
    assert "That form has expired" in attempt(Client(enforce_csrf_checks=True), RIGHT).text
    attempt(client, RIGHT)
    assert "Only an administrator" in client.get("/admin/researchers/").text
    monkeypatch.setattr("sense_study.survey.admin.home.with_counts", None)
    assert "went wrong on our side" in client.get("/admin/").text


@pytest.mark.parametrize("by", ["administrator", "command"])
def test_a_new_password_ends_that_persons_pause_in_every_browser(client, monkeypatch, by):
    new, hers = "a newer phrase", Client()
    attempt(hers, RIGHT)
    hers.post("/admin/logout/")
    assert guess(hers)[-1] == guess(Client())[-1] == 429
    attempt(Client(), "wrong", "eve")
    if by == "command":
        monkeypatch.setattr("getpass.getpass", lambda prompt: new)
        run("changepassword", "ada")
    else:
        root = User.objects.create_superuser("root")
        client.force_login(root, "django.contrib.auth.backends.ModelBackend")
        form = {"save": "password", "new_password1": new, "new_password2": new}
        client.post(f"/admin/researchers/{User.objects.get(username='ada').pk}/", form)
    assert attempt(Client(), new).status_code == attempt(hers, new).status_code == 302
    assert AccessAttempt.objects.get().username == "eve"
