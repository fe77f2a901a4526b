from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from harness.sona import stand_in
from harness.studies import make_design, make_study
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Role


@pytest.fixture
def users(db):
    names = ("owner", "editor", "viewer", "outsider")
    made = {name: User.objects.create_user(name, is_staff=True) for name in names}
    return made | {"root": User.objects.create_superuser("root")}


@pytest.fixture
def as_(users):
    def client_of(name):
        client = Client()
        client.force_login(users[name], "django.contrib.auth.backends.ModelBackend")
        return client

    return client_of


@pytest.fixture
def new_study(users):
    """Two modalities, with an owner, an editor and a viewer."""

    def make(slug="trial", **fields):
        study = make_study(slug, make_design(["auditory", "visual"]), users["owner"], **fields)
        study.memberships.create(user=users["editor"], role=Role.EDITOR)
        study.memberships.create(user=users["viewer"], role=Role.VIEWER)
        return study

    return make


@pytest.fixture
def study(new_study):
    return new_study()


@pytest.fixture
def draft(new_study):
    """As it comes from the designer: with no consent form."""
    study = new_study(state=Study.State.DRAFT)
    study.consents.all().delete()
    return study


@pytest.fixture
def sona_site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with stand_in() as site:
        yield site


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on."""

    def advance(**span):
        before = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: before() + timedelta(**span))

    return advance
