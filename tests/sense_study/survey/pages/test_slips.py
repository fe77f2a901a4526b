"""Back, second tabs and coming back later."""

import re

import pytest

from harness.visitor import Visitor
from sense_study.survey.models import Study
from tests.sense_study.survey.helpers import PROLIFIC_ID, small_study, stored

pytestmark = pytest.mark.django_db

DROPPED = "did not save the one that you have just sent"


def close_browser(client):
    for name in [name for name, cookie in client.cookies.items() if not cookie["max-age"]]:
        del client.cookies[name]


def follow(visitor, text):
    return visitor.get(re.search(f'href="([^"]*)">{text}', visitor.html)[1])


@pytest.mark.parametrize("background", ["", "Age"])
def test_a_second_tabs_last_answer_is_not_called_saved(background):
    study = small_study(modalities=1, background_questions=background)
    visitor = Visitor().agree().answer()
    tab = Visitor(visitor.path)
    visitor.answer()
    tab.answer(sorted(tab.words)[3:6])
    assert DROPPED in tab.html and "Your answers are saved" not in tab.html
    assert stored(study.participants.get()) == visitor.chosen


def test_a_second_tabs_background_is_not_called_saved():
    study = small_study(modalities=1, background_questions="Age")
    visitor = Visitor().agree().finish()
    page = visitor.html
    for _ in range(2):
        assert "Your answers are saved" in visitor.send(page, **{"background-0": "42"}).html
    visitor.send(page, **{"background-0": "24"})
    assert DROPPED in visitor.html and "Your answers are saved" not in visitor.html
    assert study.participants.get().background == {"Age": "42"}


def test_a_guessed_id_cannot_test_guesses_at_the_background():
    small_study(modalities=1, background_questions="Age")
    Visitor("/s/trial/?id=12").agree().finish().send(**{"background-0": "42"})
    guesser = Visitor("/s/trial/?id=12")
    replies = [guesser.client.post(guesser.path, {"page": 2, "background-0": n}) for n in (41, 42)]
    assert replies[0]["Location"] == replies[1]["Location"]


@pytest.mark.parametrize("reloaded", [True, False])
def test_declining_after_agreeing_leads_to_withdrawal_and_erases_nothing_unasked(reloaded):
    study = small_study()
    visitor = Visitor(cookies=reloaded)
    form = visitor.html
    visitor.agree().answer()
    visitor.send(visitor.get("/s/trial/").html if reloaded else form, consent="decline")
    assert "Was that you?" in visitor.html
    assert "You had already agreed" in follow(visitor, "Yes").html
    assert stored(study.participants.get()) == visitor.chosen
    assert "have been erased" in visitor.send(withdraw="erase").html


def test_declining_after_agreeing_with_an_id_leads_to_withdrawal():
    small_study(recruiter="sona")
    visitor = Visitor("/s/trial/?id=4821")
    form = visitor.html
    visitor.agree().send(form, consent="decline")
    assert "You had already agreed" in visitor.html and 'value="erase"' in visitor.html


def test_the_next_person_at_the_computer_can_decline():
    study = small_study()
    first = Visitor().agree().answer()
    second = Visitor(client=first.client).send(consent="decline").send()
    assert "You are not taking part" in second.html and "no record of you" not in second.html
    assert stored(study.participants.get()) == first.chosen


def test_agreeing_again_takes_no_second_place():
    study = small_study()
    visitor = Visitor().agree().answer()
    assert "Question 2 of 4" in follow(visitor.get("/s/trial/").agree(), "Yes").html
    assert study.participants.count() == 1


@pytest.mark.parametrize("typed", ["", "  ", "{{%PROLIFIC_PID%}}"])
def test_an_id_that_must_be_typed_cannot_be_left_out(typed):
    study = small_study(recruiter="prolific")
    assert "We need your ID" in Visitor().agree(PROLIFIC_PID=typed).html
    assert not study.participants.exists()


@pytest.mark.parametrize("change", [{"state": "paused"}, {"state": "closed"}, {"quota": 1}])
def test_a_typed_id_gets_back_into_a_study_that_takes_nobody_new(change):
    study = small_study(recruiter="prolific")
    Visitor().agree(PROLIFIC_PID=PROLIFIC_ID).answer()
    Visitor().agree(PROLIFIC_PID="other").finish()
    Study.objects.update(**change)
    back = Visitor().send(PROLIFIC_PID="mistyped")
    assert "Nobody has begun this study with that ID" in back.html
    assert "Question 2 of 4" in back.send(PROLIFIC_PID=PROLIFIC_ID).html
    assert study.participants.count() == 2


def test_the_browser_in_which_she_began_gives_the_private_link_after_a_restart():
    small_study(recruiter="sona")
    her = Visitor("/s/trial/?id=111").agree().answer()
    Visitor("/s/trial/?id=222", her.client).agree()
    close_browser(her.client)
    assert f"{her.path}withdraw/</p>" in Visitor("/s/trial/?id=111", her.client).finish().html
    assert her.path not in Visitor(client=her.client).html


def test_a_form_that_promises_a_short_cookie_is_held_to_it():
    study = small_study(recruiter="sona")
    study.consents.update(text="One cookie, which lasts until you close your browser.")
    visitor = Visitor("/s/trial/?id=111")
    assert "30 days" not in visitor.html
    assert [cookie["max-age"] for cookie in visitor.agree().client.cookies.values()] == [""]


@pytest.mark.parametrize(
    ("recruiter", "link"),
    [
        ("prolific", "PROLIFIC_PID=1&SESSION_ID="),
        ("cloudresearch", "participantId=1&assignmentId="),
    ],
)
def test_the_recruiters_own_link_gives_the_private_link_in_any_browser(recruiter, link):
    study = small_study(recruiter=recruiter)
    own = Visitor(f"/s/trial/?{link}{'a' * 24}").agree().path
    assert Visitor(f"/s/trial/?{link}{'a' * 24}").path == own
    guessed = Visitor(f"/s/trial/?{link}{'b' * 24}").finish()
    assert study.participants.get().token not in guessed.path + guessed.html
    assert "send your participant ID to the researchers" in guessed.html
