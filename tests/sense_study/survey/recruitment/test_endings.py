"""What each recruiter's people are told at each end, live and in the ethics packet."""

import re
from html import unescape

import pytest

from harness.visitor import Visitor
from sense_study.survey.models import Study
from sense_study.survey.pages.packet import packet_screens
from tests.sense_study.survey.helpers import SONA_URL, small_study

pytestmark = pytest.mark.django_db

SERVER = "https://sona.example.org/services/SonaAPI.svc/WebstudyCredit?credit_token=hush"
SETUPS = {
    "link": {},
    "prolific": {"recruiter": "prolific", "completion_url": "https://p.example.org/?cc=hush"},
    "connect": {"recruiter": "cloudresearch", "completion_url": "https://c.example.org/hush/"},
    "client": {"recruiter": "sona", "completion_url": SONA_URL},
    "server": {"recruiter": "sona", "completion_url": SERVER},
}
KEEPS_CODE = "We keep your SONA code only until your credit is granted"


def sent(number):
    return Visitor(f"/s/trial/?id={number}" if number else "/s/trial/")


def sentences(html):
    """What the sheet says, but for what is one person's own."""
    sheet = re.split('class="sheet">', html)[1]
    sheet = re.sub(r'(id="completion-code"|class="private")>[^<]*', ">", sheet)
    return {unescape(text).strip() for text in re.split("<[^>]*>", sheet)} - {""}


def walk(study, later):
    """Every page but the questions."""
    for number in (11, 0):
        yield sent(number).html
        yield sent(number).send(consent="decline").html
    for number, finishes in ((12, False), (13, True), (0, False), (0, True)):
        visitor = sent(number).agree()
        if not visitor.words:
            yield visitor.html
            continue
        home = visitor.path
        if finishes:
            yield visitor.finish().html
            yield visitor.send().html
            yield sent(number).html
        elif not number:
            for choice in ("agree", "decline"):
                yield Visitor(client=visitor.client).send(consent=choice).html
        yield visitor.get(f"{home}withdraw/?declined").html
        yield visitor.send(withdraw="erase").html
        yield visitor.get(home).html
        yield sent(number).html
    passing = sent(14).agree()
    while passing.words:
        passing.answer(["apple", "river", "window"] if "apple" in passing.words else None)
    yield passing.send().html
    away = sent(15).agree()
    later(hours=1)
    for change in ({"quota": 1}, {"state": "paused"}, {"state": "closed"}):
        Study.objects.update(**change)
        yield from (sent(16).html, sent(0).html)
    yield away.get(away.path).html
    yield Visitor("/s/nothing/").html


@pytest.mark.parametrize("generous", [False, True])
@pytest.mark.parametrize("setup", SETUPS)
def test_the_packet_has_every_sentence_of_the_live_pages(setup, generous, later):
    fields = {
        "attention_checks": 1,
        "exclude_after_failed_checks": 1,
        "background_questions": "Age",
    }
    links = {"no_consent_url": "https://a.test/hush", "failed_checks_url": "https://b.test/hush"}
    fields |= SETUPS[setup] | ({} if generous else links)
    study = small_study(modalities=1, credit_without_finishing=generous, **fields)
    packet = [html for _, html in packet_screens(study)]
    live = set().union(*map(sentences, walk(study, later)))
    assert live - set().union(*map(sentences, packet)) == set()
    assert len(live) > 40 and "hush" not in "".join(packet)


@pytest.mark.parametrize(
    ("setup", "advice"),
    [
        ("link", "give up your place"),
        ("prolific", "return your submission"),
        ("connect", "return the project"),
        ("client", "cancel your sign-up"),
        ("server", "cancel your sign-up"),
    ],
)
def test_every_refusal_says_what_to_do_at_the_recruiter(setup, advice, later):
    study = small_study(modalities=1, quota=1, **SETUPS[setup])
    away = sent(11).agree()
    sent(12).agree().withdraw()
    sent(13).agree().finish()
    pages = [sent(12).html, sent(14).html]
    study.consents.update(approval_expires="2001-01-01")
    later(hours=1)
    for state in ("open", "paused", "closed"):
        Study.objects.update(state=state)
        pages.append(sent(14).html)
    pages.append(away.get(away.path).html)
    assert [advice in page and "lab@example.org" in page for page in pages] == [True] * 6


def test_connect_is_shown_only_a_code_that_it_knows():
    small_study(modalities=1, **SETUPS["connect"])
    assert sent(11).agree().finish().code is None
    Study.objects.update(completion_code="C1")
    assert sent(11).code == "C1"


@pytest.mark.parametrize("setup", ["client", "server"])
@pytest.mark.parametrize(("generous", "number"), [(True, 11), (True, 0), (False, 11)])
@pytest.mark.parametrize("declines", [True, False])
def test_sona_credit_is_promised_only_when_it_is_owed(setup, generous, number, declines):
    study = small_study(credit_without_finishing=generous, **SETUPS[setup])
    visitor = sent(number)
    html = (visitor.send(consent="decline") if declines else visitor.agree().withdraw()).html
    owed = bool(generous and number)
    assert ("your SONA credit" in html, "No credit has been sent" in html) == (owed, not owed)
    assert ("survey_code=11" in html) == (owed and setup == "client")
    assert (KEEPS_CODE in html) == study.credits.exists() == (owed and setup == "server")
    assert ("no record of you" in html) == bool(declines and number and not study.credits.exists())


def test_declining_a_study_that_has_paused_promises_no_credit():
    study = small_study(credit_without_finishing=True, **SETUPS["server"])
    visitor = sent(11)
    Study.objects.update(state="paused")
    assert "No credit has been sent" in visitor.send(consent="decline").html
    assert not study.credits.exists()


@pytest.mark.parametrize("waiting", [True, False])
def test_a_finisher_who_withdraws_is_told_of_her_code_only_while_it_is_kept(waiting):
    study = small_study(modalities=1, **SETUPS["server"])
    visitor = sent(11).agree().finish()
    if not waiting:
        study.credits.all().delete()
    before = visitor.get(f"{visitor.path}withdraw/").html
    pages = before, visitor.send(withdraw="erase").html, sent(11).html
    assert [KEEPS_CODE in page for page in pages] == [waiting] * 3
    assert study.credits.exists() == waiting
