"""Sounds and pictures, as someone without JavaScript meets them."""

import re

import pytest
from django.urls import reverse

from harness.markup import beeps_in
from harness.media import make_media_study, make_shapes_study, shapes_files
from harness.studies import balance
from harness.visitor import Visitor
from predictor.media.presenting import presented
from sense_study.survey.models import Study, Trial
from sense_study.survey.pages.packet import packet_screens
from tests.sense_study.survey.helpers import PROLIFIC_ID, SONA_URL
from tests.sense_study.survey.recruitment.test_endings import sentences

pytestmark = pytest.mark.usefixtures("db", "own_home")


@pytest.fixture
def shapes(tmp_path):
    return lambda **fields: make_shapes_study(tmp_path / "files", "trial", **fields)


def answers():
    return Trial.objects.exclude(picks=None).count()


def test_two_right_counts_in_a_row_pass_the_sound_check(shapes, as_):
    study, visitor = shapes(), Visitor()
    assert "This study plays sounds" in visitor.html
    visitor.agree().send(page=0, choice=0, met="yes")
    assert (visitor.task, answers()) == ("sound check", 0)
    assert "Please choose a number" in visitor.send().html
    assert "2 of 2" in visitor.count_beeps().html
    assert "1 of 2" in visitor.count_beeps(error=1).html and "2 more tries" in visitor.html
    assert "Question 1 of 2" in visitor.count_beeps().count_beeps().html
    assert visitor.finish(ms=1234).code
    page = as_("root").get(
        reverse("study:participant", args=["trial", study.participants.get().pk])
    )
    assert "Passed, with 1 wrong count<" in page.text and "1,234 ms" in page.text


def test_a_count_sent_twice_counts_once(shapes):
    study, visitor = shapes(), Visitor().agree()
    page, beeps = visitor.html, beeps_in(*visitor.listen())
    visitor.send(beeps=beeps).send(page, beeps=beeps)
    assert study.participants.get().sound_checks == "+"


@pytest.mark.parametrize(
    ("fields", "given", "way_back"),
    [
        ({"recruiter": "prolific"}, PROLIFIC_ID, "return your submission"),
        (
            {"recruiter": "prolific", "no_consent_url": "https://a.test/no"},
            PROLIFIC_ID,
            "a.test/no",
        ),
        ({"recruiter": "sona", "completion_url": SONA_URL}, "123", "cancel your sign-up"),
        (
            {"recruiter": "sona", "completion_url": SONA_URL, "credit_without_finishing": True},
            "123",
            "survey_code=123",
        ),
    ],
)
def test_whoever_fails_three_times_is_led_back_to_their_recruiter(shapes, fields, given, way_back):
    study = shapes(completion_code="PAYME", **fields)
    visitor = Visitor(f"/s/trial/?id={given}").agree()
    seen = [visitor.html, visitor.count_beeps(error=1).html]
    page = visitor.count_beeps(error=1).html
    seen.append(visitor.count_beeps(error=1).html)
    for beeps in range(1, 8):
        assert "you cannot go on" in visitor.send(page, round=3, beeps=beeps).html
    elsewhere = Visitor(f"/s/trial/?id={given}").html
    assert "Leave the study" not in elsewhere and "lab@example.org" in elsewhere
    seen += [elsewhere, visitor.send(withdraw="erase").html]
    assert way_back in visitor.html and "Thank you for trying" in visitor.html
    assert "PAYME" not in "".join(seen)
    assert (balance(study).holding, study.participants.get().sound_checks) == (0, "")
    packet = set().union(*(sentences(html) for _, html in packet_screens(study)))
    assert set().union(*map(sentences, seen)) - packet == set()


def test_someone_who_hears_nothing_can_try_again_or_leave(shapes):
    study, visitor = shapes(), Visitor().agree()
    home = visitor.path
    visitor.get(re.search(r'href="([^"]*)">I cannot hear', visitor.html)[1])
    assert f'href="{home}">Try again' in visitor.html
    assert study.participants.get().withdrawn_at is None
    assert "Thank you for trying" in visitor.send(withdraw="erase").html
    assert study.participants.get().withdrawn_at


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_an_answer_counts_only_once_each_of_its_sounds_was_fetched(tmp_path, task):
    make_media_study(tmp_path, task, ["sound"], cue="item0")
    visitor = Visitor().agree().pass_sound_check()
    answer = {"best": 0, "worst": 1} if task == "best-worst" else {"choice": 1}
    for page in range(2):
        sounds = visitor.sounds
        assert len(sounds) == {"choose": 4, "best-worst": 4, "scale": 2}[task]
        for sound in sounds:
            assert "sound before you answer" in visitor.send(**answer).html
            assert 'value="1" checked' in visitor.html and answers() == page
            visitor.client.get(sound)
        visitor.send(**answer)
        assert answers() == page + 1
        assert visitor.client.get(sounds[0]).status_code == 404  # It cannot count for the next.


def test_a_file_that_is_gone_is_said_and_takes_no_answer(shapes):
    study = shapes()
    visitor = Visitor().agree().pass_sound_check()
    path = study.stimuli.media.get(name="round.png").path
    away = path.rename(path.with_name("away"))
    assert "could not be loaded" in visitor.answer().html and not answers()
    away.rename(path)
    assert "Question 2" in visitor.answer().html


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
@pytest.mark.parametrize("shown", [False, True])
def test_a_hidden_spelling_is_nowhere_and_a_files_name_never(tmp_path, task, shown):
    make_media_study(tmp_path, task, ["sound", "picture"], spelling=shown, cue="item0")
    visitor = Visitor().agree().pass_sound_check()
    for html in visitor.html, visitor.send().html:
        assert bool(re.search(r"item\d", html)) is shown
        assert not re.search(r"file\d|Q1", html)


def test_each_page_loads_the_next_ones_files(shapes):
    shapes()
    visitor = Visitor().agree().count_beeps()
    for step in visitor.count_beeps, visitor.answer:
        ahead = set(re.findall(r'rel="prefetch" href="([^"]*)"', visitor.html))
        assert ahead == set(re.findall(r'src="(/media/[^"]*)"', step().html)) and len(ahead) == 3
    assert "prefetch" not in visitor.html


def test_pictures_need_no_sound_check_and_an_attention_check_shows_none(tmp_path):
    names = ["apple", "river", "window"]
    study = make_media_study(tmp_path, "choose", ["picture"], names=names, attention_checks=1)
    visitor = Visitor().agree()
    assert visitor.html.count("<img") == 3
    assert "attention check" in visitor.answer().html and "<img" not in visitor.html
    assert visitor.answer(names).finish().code
    assert study.participants.get().failed_checks == 0


def test_the_preview_of_a_draft_names_missing_files_and_goes_on(shapes, as_):
    files = shapes_files()
    del files["round.png"]
    study = shapes(files=files, state=Study.State.DRAFT)
    visitor = Visitor("/s/trial/preview/", as_("root"))
    assert "missing: round.png" in visitor.html
    assert "(missing file)" in visitor.agree().pass_sound_check().html
    assert visitor.finish().code == "PREVIEW"
    assert not study.participants.people().exists()


def test_the_packet_plays_and_shows_the_items(shapes, as_):
    study = shapes()
    page = as_("root").get("/admin/studies/trial/packet/").text
    for item in presented(study.stimuli).values():
        assert f' src="{item.sound or item.picture}"' in page
    assert "begins with a sound check" in page and "<figcaption>kiki<" in page
