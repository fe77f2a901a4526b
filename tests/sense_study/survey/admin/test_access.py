"""Every address in the URL configuration, role by role, so that a new page is covered unasked."""

import re
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.urls.resolvers import RoutePattern

from predictor.models import Job
from predictor.sense.pools.store import POOLS, SHIPPED_POOL
from sense_study.survey.models import Credit, Study, Trial
from tests.sense_study.survey.helpers import SONA_URL, finisher

TITLE, SLUG, RECRUITER_ID = "Hidden title", "hidden-slug", "7654321"
IN_STUDY = "/admin/studies/<slug:slug>/"
BELOW = {"editor": "viewer", "owner": "editor"}
VIEWER_JOBS = {"results/": ["report"], "results/rehearsal/": ["rehearsal"], "compare/": ["compare"]}
PLACEHOLDER = re.compile(r"<(?:(\w+):)?(\w+)>")


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        elif isinstance(entry.pattern, RoutePattern):
            yield f"/{prefix}{entry.pattern}"
        elif "<token>" not in str(entry.pattern):  # a participant's own pages
            assert "slug" not in str(entry.pattern), "use path(), which these tests can fill in"


STUDY_ROUTES = [r for r in routes() if "slug>" in r and r != "/s/<slug:slug>/"]
OTHER_ROUTES = [r for r in routes() if r.startswith("/admin/") and "slug>" not in r]


def address(route, slug=SLUG, pk=1):
    named = {"slug": slug, "pk": pk}
    typed = {"int": 1, "uuid": "00000000-0000-0000-0000-000000000000"}
    return PLACEHOLDER.sub(
        lambda m: str(typed["uuid"] if m[1] == "uuid" else named.get(m[2], typed.get(m[1], "x"))),
        route,
    )


def everything_stored():
    """All but previews, which any member may make."""
    tables = [*apps.get_app_config("survey").get_models(), apps.get_model("predictor.Option"), Job]
    rows = {table.__name__: table.objects.order_by("pk") for table in tables}
    rows["Participant"] = rows["Participant"].exclude(kind="preview")
    rows["Trial"] = rows["Trial"].exclude(participant__kind="preview")
    return {name: list(found.values()) for name, found in rows.items()}


@pytest.fixture
def hidden(new_study):
    study = new_study(SLUG, title=TITLE, recruiter="sona", completion_url=SONA_URL)
    study.person = finisher(study, RECRUITER_ID)
    Credit.objects.create(study=study, survey_code=RECRUITER_ID)
    return study


def make_unused(study):
    """Only a draft from a pool, with nobody in it, can be vetoed or deleted."""
    Trial.objects.all().delete()
    study.participants.all().delete()
    study.credits.all().delete()
    Study.objects.update(state="draft")
    study.stimuli.provenance = {"pool": POOLS.read(SHIPPED_POOL)}
    study.stimuli.save()


@pytest.fixture
def payload(hidden, users):
    """Enough to make each of our forms act."""
    return {
        **{"action": "close", "slug": "stolen", "sure": "on", "reason": "because", "quota": 5},
        **{"hold_minutes": 9, "member": users["outsider"].pk, "role": 3, "recruiter_id": ""},
        **{"text": "New", "protocol_number": "1", "minimum_age": 18, "completion_url": SONA_URL},
        **{"researcher_contact": "a", "ethics_contact": "b", "participants": 5},
        **{"effect": 0.5, "careless": 0, "seed": 0, "min_words": 3},
        **{"format": "long", "models": "nonces"},
        # Unlike a real file, it can be sent again and again.
        "responses": SimpleNamespace(name="responses.csv", read=lambda: b"ResponseId\nR_1\n"),
        "word": hidden.stimuli.questions.first().options.first().word,
    }


def test_the_walk_finds_every_area():
    areas = {route.removeprefix(IN_STUDY) for route in STUDY_ROUTES}
    assert {"", "stimuli/", "results/", "team/", "/s/<slug:slug>/preview/"} <= areas


def test_anonymous_visitors_are_sent_to_sign_in(hidden, payload):
    before = everything_stored()
    for route in {*STUDY_ROUTES, *OTHER_ROUTES} - {"/admin/login/"}:
        url = address(route, pk=hidden.person.pk)
        for response in (Client().get(url, follow=True), Client().post(url, payload, follow=True)):
            assert response.redirect_chain[-1][0].startswith("/admin/login/"), url
    assert everything_stored() == before


def test_to_an_outsider_a_study_is_the_same_as_none(hidden, payload, as_):
    client, before = as_("outsider"), everything_stored()
    for route in STUDY_ROUTES:
        for send in (client.get, client.post):
            real, made_up = (
                send(address(route, slug, hidden.person.pk), payload) for slug in (SLUG, "none")
            )
            assert real.status_code in (404, 405), route
            assert (real.status_code, real.content) == (made_up.status_code, made_up.content), route
    assert everything_stored() == before
    assert not Job.objects.exists()


def test_no_other_page_names_it_to_an_outsider(hidden, as_):
    kind = ContentType.objects.get_for_model(Study).pk
    stock = [f"/admin/r/{kind}/{hidden.pk}/", "/admin/survey/study/", "/admin/auth/user/"]
    stock.append("/admin/autocomplete/?app_label=survey&model_name=membership&field_name=study")
    client = as_("outsider")
    assert [client.get(url).status_code for url in stock] == [404] * 4
    for url in map(address, OTHER_ROUTES):
        response = client.get(url)
        seen = response.getvalue().decode(errors="replace") + str(response.headers)
        assert TITLE not in seen and SLUG not in seen, url


@pytest.mark.parametrize("name", ["viewer", "editor", "owner", "root"])
def test_members_can_read_but_reading_changes_nothing_and_shows_no_id(hidden, as_, name):
    client, before = as_(name), everything_stored()
    refused = set()
    for route in STUDY_ROUTES:
        response = client.get(address(route, pk=hidden.person.pk))
        seen = response.getvalue().decode(errors="replace")
        assert RECRUITER_ID not in seen and hidden.person.token not in seen, route
        assert name != "viewer" or "hush" not in seen, route
        if response.status_code == 403:
            refused.add(route.split("/")[-2])
        elif response.status_code == 404:
            assert len(PLACEHOLDER.findall(route)) > 1, route
    assert refused & {"copy", "delete"} == {"viewer": {"copy", "delete"}, "editor": {"delete"}}.get(
        name, set()
    )
    assert everything_stored() == before


@pytest.mark.parametrize("state", ["draft", "open", "closed", "unused"])
def test_nothing_that_a_viewer_sends_changes_anything(hidden, payload, as_, state):
    if state == "unused":
        make_unused(hidden)
    else:
        Study.objects.update(state=state)
    client, before = as_("viewer"), everything_stored()
    for route in STUDY_ROUTES:
        client.post(address(route, pk=hidden.person.pk), payload)
        jobs, allowed = Job.objects.all(), VIEWER_JOBS.get(route.removeprefix(IN_STUDY), [])
        assert [job.work for job in jobs] == allowed, route
        jobs.delete()
        assert everything_stored() == before, route


@pytest.mark.parametrize(
    ("path", "least"),
    [
        *[(path, "editor") for path in ("state/", "copy/", "settings/", "consent/")],
        *[("participants/<int:pk>/", "editor"), ("participants/<int:pk>/erase/", "owner")],
        *[(path, "owner") for path in ("team/", "participants/", "participants/erase-ids/")],
    ],
)
def test_each_act_needs_its_role(hidden, payload, as_, path, least):
    Study.objects.update(state="closed" if "erase" in path else "open")
    url = address(IN_STUDY + path, pk=hidden.person.pk)
    before = everything_stored()
    assert as_(BELOW[least]).post(url, payload).status_code == 403
    assert everything_stored() == before
    as_(least).post(url, payload)
    assert everything_stored() != before


@pytest.mark.parametrize(
    ("path", "least", "work"),
    [
        ("participants/credits/", "editor", "grant_credits"),
        ("export/", "editor", "export"),
        ("import/", "editor", "check_import"),
        ("results/rehearsal/simulate/", "editor", "simulate"),
        ("results/rehearsal/clear/", "editor", "clear_rehearsal"),
        ("stimuli/", "editor", "veto"),
        ("delete/", "owner", "delete_study"),
    ],
)
def test_each_job_needs_its_role(hidden, payload, as_, path, least, work):
    make_unused(hidden)
    url = address(IN_STUDY + path)
    refused = as_(BELOW[least]).post(url, payload)
    assert not Job.objects.exists()
    assert refused.status_code == 403
    as_(least).post(url, payload)
    assert Job.objects.get().work == work


def test_a_person_cannot_be_reached_through_another_study(hidden, new_study, as_):
    new_study("mine")
    url = f"/admin/studies/mine/participants/{hidden.person.pk}/"
    assert as_("owner").get(url).status_code == 404
    assert as_("owner").post(f"{url}erase/", {"sure": "on"}).status_code == 404
