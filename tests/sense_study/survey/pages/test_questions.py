import re
from collections import Counter
from html import unescape

import pytest
from django.db import OperationalError

from harness.markup import choices_of
from harness.studies import balance, make_study
from harness.visitor import Visitor
from predictor.models import Option
from sense_study.survey.models import Participant, Study, Trial
from sense_study.survey.pages import questions
from sense_study.survey.running import answers
from tests.sense_study.survey.helpers import small_study, stored

pytestmark = pytest.mark.django_db


def test_the_papers_survey_from_consent_to_code_without_cookies():
    study = make_study()
    visitor = Visitor(cookies=False).agree()
    assert study.instructions in visitor.html
    for page in range(22):
        assert f"Question {page + 1} of 22" in visitor.html
        assert (len(visitor.words), visitor.code) == (7, None)
        visitor.answer(ms=2000 + page)
        assert Trial.objects.exclude(picks=None).count() == page + 1

    person = study.participants.usable().get()
    assert stored(person) == visitor.chosen
    assert set(Counter(person.trials.values_list("question__modality", flat=True)).values()) == {2}
    times = person.trials.order_by("position").values_list("response_ms", flat=True)
    assert list(times) == list(range(2000, 2022))
    assert visitor.code == person.completion_code
    assert study.debrief in unescape(visitor.html)
    assert balance(study)[:2] == (1, 0)


def test_the_stored_order_is_the_order_shown():
    small_study()
    visitor = Visitor().agree()
    trial = Trial.objects.get(position=0)
    words = [option.word for option in trial.question.options.all()]
    assert list(visitor.words) == [words[int(index)] for index in trial.order.split(",")]


def test_pages_differ_only_in_their_words_whatever_the_roles():
    small_study(modalities=1)
    pages = [Visitor().agree() for _ in range(12)]
    targets = set(Option.objects.filter(role="target").values_list("word", flat=True))
    blanked = {
        re.sub(rf'{"|".join(page.words)}|{page.path}|"shown" value="\d+"', "", page.html)
        for page in pages
    }
    assert len(blanked) == 1
    assert len({page.words[word] for page in pages for word in targets & set(page.words)}) > 4


@pytest.mark.parametrize(
    "choice", [[], ["0", "1"], ["0", "1", "2", "3"], ["0", "0", "1"], ["0", "1", "7"], ["-1", "x"]]
)
def test_anything_but_exactly_three_is_asked_again(choice):
    small_study()
    visitor = Visitor().agree()
    words = visitor.words
    visitor.send(choice=choice)
    assert "Please choose exactly 3" in visitor.html
    assert list(visitor.words) == list(words)
    ticked = re.findall(r'value="(\d)" checked', visitor.html)
    assert ticked == sorted(set(choice) & set(words.values()))
    assert not Trial.objects.exclude(picks=None).exists()


def test_a_page_sent_again_lands_on_no_other_question():
    study = small_study(modalities=3)
    visitor = Visitor().agree().answer().answer()
    third = visitor.html
    picks = [choices_of(third)[word] for word in sorted(visitor.words)[:3]]
    visitor.answer().send(third, choice=picks)
    assert "Question 4 of 6" in visitor.html
    assert "kept your first answer" not in visitor.html

    others = sorted(set("0123456") - set(picks))[:3]
    visitor.answer().send(third, choice=others)
    assert "Question 5 of 6" in visitor.html
    assert "kept your first answer" in visitor.html
    assert stored(study.participants.get()) == visitor.chosen


def test_of_two_requests_that_read_the_same_page_only_one_stores():
    study = small_study(modalities=1)
    Visitor().agree()
    person = study.participants.get()
    for _ in range(2):
        at = answers.find(person.token)
        assert answers.store(at, [1, 1, 1, 0, 0, 0, 0], 10)
        assert not answers.store(at, [0, 0, 0, 0, 1, 1, 1], 20)
    assert list(person.trials.values_list("response_ms", flat=True)) == [10, 10]
    assert balance(study).usable == 1


@pytest.mark.parametrize("page", ["1", "99", "-1", "", "x"])
def test_an_answer_to_a_page_not_reached_is_ignored(page):
    small_study()
    assert "Question 1 of 4" in Visitor().agree().answer(page=page).html
    assert not Trial.objects.exclude(picks=None).exists()


def test_a_failed_last_write_gives_no_code_and_the_retry_works(monkeypatch):
    study = small_study(modalities=1)
    visitor = Visitor().agree().answer()

    def full_disk(*args, **kwargs):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Participant, "save", full_disk)
        visitor.answer()
    assert (visitor.response.status_code, visitor.code) == (503, None)
    assert stored(study.participants.get()) == visitor.chosen[:1]

    visitor.send(choice=re.findall(r'name="choice" value="(\d)"', visitor.html))
    person = study.participants.usable().get()
    assert (visitor.code, stored(person)) == (person.completion_code, visitor.chosen)


def test_without_javascript_the_server_times_the_page_across_a_second_try(monkeypatch):
    small_study()
    monkeypatch.setattr(questions, "_now_ms", lambda: 1000)
    visitor = Visitor().agree()
    monkeypatch.setattr(questions, "_now_ms", lambda: 3000)
    visitor.send(choice=["0"])
    monkeypatch.setattr(questions, "_now_ms", lambda: 5321)
    visitor.answer()
    assert Trial.objects.get(position=0).response_ms == 4321


@pytest.mark.parametrize("ms", ["-5", "soon", "9" * 30, "1e3"])
def test_an_impossible_time_costs_only_the_time(ms):
    study = small_study()
    visitor = Visitor().agree().answer(ms=ms)
    assert stored(study.participants.get()) == visitor.chosen
    assert Trial.objects.get(position=0).response_ms is None


def test_failed_attention_checks_exclude_only_by_the_studys_rule():
    study = small_study(attention_checks=2, exclude_after_failed_checks=2)
    for failures in (0, 1, 2):
        visitor, left = Visitor().agree(), failures
        while visitor.words:
            check = "This is an attention check" in visitor.html
            passing = ["apple", "river", "window"] if check and not left else None
            left -= check and left > 0
            visitor.answer(passing, ms=3000)
        assert len(visitor.chosen) == 6
        assert visitor.code
    assert list(
        study.participants.order_by("pk").values_list("failed_checks", "excluded_reason")
    ) == [
        (0, ""),
        (1, ""),
        (2, "Rule: failed attention checks"),
    ]
    assert balance(study)[:2] == (2, 0)


def test_background_questions_come_last_and_may_be_left_out():
    asked = "Age\nFirst language? | English | Other\n\nHand | left | right\nComments"
    study = small_study(modalities=1, background_questions=asked)
    visitor = Visitor().agree().finish()
    assert "First language?" in visitor.html
    assert visitor.code is None
    page = visitor.html
    visitor.send(**{"background-1": "1", "background-2": "9", "background-3": " =1+1 é🐈\0"})
    visitor.send(page, **{"background-0": "99"})
    person = study.participants.usable().get()
    assert person.background == {"First language?": "Other", "Comments": "=1+1 é🐈"}
    assert visitor.code == person.completion_code


def test_closing_lets_only_those_at_work_finish(later):
    study = small_study()
    gone = Visitor().agree()
    later(minutes=31)
    working = Visitor().agree()
    Study.objects.update(state="closed")
    assert working.finish().code
    assert "This study has closed" in gone.answer().html
    assert Trial.objects.exclude(picks=None).count() == 4
    assert "Your answers have been erased" in gone.withdraw().html
    assert balance(study).usable == 1


def test_an_answer_takes_four_statements(django_assert_num_queries):
    small_study()
    visitor = Visitor().agree()
    with django_assert_num_queries(4 + 4):  # Each of two savepoints adds two.
        visitor.answer()


def test_a_link_works_only_for_its_own_study():
    small_study()
    small_study(slug="other")
    path = Visitor().agree().path
    for wrong in (path.replace("trial", "other"), path[:-2] + "/", path.replace("/p/", "/r/")):
        assert Visitor(wrong).response.status_code == 404
