import logging
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from harness.studies import balance
from harness.visitor import Visitor
from predictor.models import Option
from sense_study.survey.models import Credit, Participant, Study
from sense_study.survey.pages.packet import packet_screens
from sense_study.survey.running import answers
from sense_study.survey.studies.access import Role
from tests.sense_study.survey.helpers import PROLIFIC_ID, everything_stored, small_study

pytestmark = pytest.mark.django_db


def new_version(study, **fields):
    return study.consents.create(number=study.consents.count() + 1, text="New terms", **fields)


@pytest.fixture
def member(django_user_model):
    def sign_in(study=None):
        user = django_user_model.objects.create(username=f"of-{study}", is_staff=True)
        if study:
            study.memberships.create(user=user, role=Role.VIEWER)
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return sign_in


def test_the_consent_page_shows_the_form_and_the_record_names_it():
    study = small_study()
    consent = new_version(study, minimum_age=21, protocol_number="P-7", ethics_contact="Board <b>")
    visitor = Visitor()
    for text in ("New terms", "P-7", "Board &lt;b&gt;", "I am 21 or older and I agree"):
        assert text in visitor.html
    before = timezone.now()
    visitor.agree()
    person = study.participants.get()
    assert person.consent == consent
    assert before <= person.consented_at <= timezone.now()


def test_a_form_that_changed_meanwhile_must_be_read_again():
    study = small_study()
    visitor = Visitor()
    consent = new_version(study)
    assert "The form changed while you were reading it" in visitor.agree().html
    assert not study.participants.exists()
    visitor.agree()
    assert study.participants.get().consent == consent


def test_declining_stores_nothing():
    small_study()
    before = everything_stored()
    visitor = Visitor(f"/s/trial/?PROLIFIC_PID={PROLIFIC_ID}").send(consent="decline")
    assert "You are not taking part" in visitor.html
    assert (everything_stored(), visitor.code, visitor.client.cookies) == (before, None, {})


@pytest.mark.parametrize("query", ["", "?id=4821"])
def test_a_double_click_on_agree_makes_one_record(query):
    study = small_study()
    visitor = Visitor(f"/s/trial/{query}", cookies=False)
    page = visitor.html
    paths = {visitor.send(page, consent="agree").path for _ in range(2)}
    assert paths == {f"/s/trial/p/{study.participants.get().token}/"}
    assert balance(study).holding == 1


def test_link_scanners_change_nothing():
    small_study(quota=2)
    own = Visitor().agree().answer().path
    before = everything_stored()
    paths = ["/s/trial/", "/s/trial/?consent=agree&id=12", own, f"{own}withdraw/?withdraw=erase"]
    for path in paths * 7:
        assert (Client().get(path).status_code, Client().head(path).status_code) == (200, 200)
    assert everything_stored() == before


def test_a_shared_browser_offers_the_last_run_and_imposes_nothing():
    study = small_study()
    first = Visitor()
    consent_page = first.html
    first.agree().answer()
    second = Visitor(client=first.client)
    assert f'<a href="{first.path}">carry on' in second.html
    assert "Question 1 of 4" in second.agree().send().html

    second.finish()
    third = Visitor(client=first.client)
    assert "already finished this study in this browser" in third.html
    assert second.path not in third.html

    assert first.finish().send(consent_page, consent="agree").path == "/s/trial/"
    assert study.participants.count() == 2


@pytest.mark.parametrize(
    ("state", "says"),
    [("paused", "is paused"), ("closed", "has closed"), ("draft", "no open study here")],
)
def test_only_an_open_study_enrols(state, says):
    study = small_study()
    visitor = Visitor()
    Study.objects.update(state=state)
    assert says in visitor.agree().html
    assert says in Visitor().html
    assert not study.participants.exists()


def test_a_draft_looks_like_no_study_at_all():
    small_study(state="draft")
    draft, missing = Visitor().response, Visitor("/s/nothing/").response
    assert (draft.status_code, draft.content) == (404, missing.content)


def test_an_expired_approval_stops_enrolment_but_not_those_at_work(later):
    study = small_study()
    new_version(study, approval_expires=timezone.localdate() + timedelta(days=1))
    later(days=1)
    working, reading = Visitor().agree(), Visitor()
    later(days=1)
    assert "ethics approval has run out" in reading.agree().html
    assert working.finish().code == study.participants.get().completion_code


def test_the_demo_says_so_on_every_page():
    small_study(is_demo=True)
    visitor = Visitor()
    pages = [visitor.html, visitor.agree().html, visitor.finish().html, visitor.withdraw().html]
    assert ["This is a demo" in page for page in pages] == [True] * 4


def test_previews_take_no_place_and_credit_nobody(member):
    url = "http://127.0.0.1:9/services/SonaAPI.svc/WebstudyCredit?credit_token=T"
    study = small_study(state="draft", quota=1, recruiter="sona", completion_url=url)
    client = member(study)
    for _ in range(10):
        visitor = Visitor("/s/trial/preview/?id=1234", client).agree()
        assert "<strong>Preview.</strong>" in visitor.html
    assert visitor.finish().code == "PREVIEW"
    Study.objects.update(state="open")
    counts = balance(study)
    assert {*counts[:2], *counts.completions, *counts.at_work} == {0}
    assert not Credit.objects.exists()
    assert Visitor().agree().words


def test_a_preview_follows_edits_to_a_draft_and_needs_no_consent_form(member):
    study = small_study(state="draft")
    study.consents.all().delete()
    visitor = Visitor("/s/trial/preview/", member(study))
    assert "no consent form yet" in visitor.html
    word = next(iter(visitor.agree().words))
    Option.objects.filter(word=word).update(word="blorp")
    assert next(iter(visitor.get(visitor.path).words)) == "blorp"


def test_previews_are_for_members_only(member):
    study = small_study(state="draft")
    own = Visitor("/s/trial/preview/", member(study)).agree().path
    outsider = member()
    assert outsider.post("/s/trial/preview/", {"consent": "agree"}).status_code == 404
    assert Client().get("/s/trial/preview/")["Location"].startswith("/admin/login/")
    assert (outsider.get(own).status_code, Client().get(own).status_code) == (404, 404)
    assert Client().get(own.replace("/v/", "/p/")).status_code == 404
    assert Participant.objects.count() == 1


def test_pages_need_no_csrf_cookie_and_leak_no_link():
    small_study()
    client = Client(enforce_csrf_checks=True, headers={"Origin": "null"})
    response = Visitor(client=client, cookies=False).agree().finish().response
    assert (response["Referrer-Policy"], response["Cache-Control"]) == ("no-referrer", "no-store")
    assert "default-src 'self'" in response["Content-Security-Policy"]


def test_no_address_or_secret_is_stored_or_logged(monkeypatch, caplog):
    study = small_study()
    client = Client(raise_request_exception=False, REMOTE_ADDR="203.0.113.9")
    visitor = Visitor(client=client).agree().answer()
    monkeypatch.setattr(answers, "store", None)
    assert visitor.answer().response.status_code == 500
    (handler,) = [h for h in logging.root.handlers if h.name == "stderr"]
    logged = "".join(map(handler.format, caplog.records))
    assert "Internal Server Error: /s/trial/...\n" in logged
    assert study.participants.get().token not in logged
    assert "203.0.113.9" not in logged + everything_stored()


def test_the_packet_has_every_screen_and_word_but_no_credit_token():
    url = "https://sona.example.org/webstudy_credit.aspx?credit_token=SECRET"
    study = small_study(attention_checks=1, background_questions="Age", completion_url=url)
    packet = dict(packet_screens(study))
    assert {"Consent", "Attention check", "Background questions", "Debrief"} < packet.keys()
    for option in Option.objects.select_related("question"):
        assert option.word in packet[f"Question {option.question.tag}"]
    assert "SECRET" not in "".join(packet.values())
