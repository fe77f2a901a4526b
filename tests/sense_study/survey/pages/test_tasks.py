"""Each task's page, from consent to the code."""

import re
from html import escape

import pytest

from harness.stored import said_in
from harness.studies import make_study, task_design
from harness.visitor import Visitor
from sense_study.survey.models import Trial
from sense_study.survey.pages import question_page

pytestmark = pytest.mark.django_db

LONG = {"scale_low": 0, "scale_high": 100}
SHAPES = {
    "one of two": ("choose", {"options": 2, "cue": "bouba"}),
    "two of five": ("choose", {"options": 5}),
    "best-worst": ("best-worst", {"labels": "earliest | latest"}),
    "scale": ("scale", {"scale_low": -3, "scale_high": 3, "labels": "spiky | round"}),
    "labelled scale": ("scale", {"scale_low": 0, "scale_high": 2, "labels": "no | maybe | yes"}),
    "long scale": ("scale", LONG),
}
every_shape = pytest.mark.parametrize("shape", SHAPES)


def study_of(shape, questions=4, **fields):
    task, columns = SHAPES[shape]
    design = task_design(task, questions, **columns)
    return make_study(design=design, questions_per_participant=questions, **fields)


def said(study):
    return [answer for _, _, answer in said_in(study)]


def checked(html):
    return re.findall(r'name="(\w+)" value="([^"]*)" checked', html)


@every_shape
def test_what_is_stored_is_what_the_page_showed(shape):
    study = study_of(shape, 12)
    visitor = Visitor(cookies=False).agree()
    assert not checked(visitor.html)
    visitor.finish(ms=1200)
    person = study.participants.usable().get()
    assert (visitor.code, said(study)) == (person.completion_code, visitor.said)
    assert (len(visitor.said), person.flag_speeding, person.flag_same_positions) == (12, 0, 0)
    assert "have been erased" in visitor.withdraw().html
    assert not Trial.objects.exists()


@pytest.mark.parametrize(
    ("shape", "wanted"),
    [
        ("one of two", r'>bouba</div>.*type="radio" name="choice"'),
        ("two of five", r'type="checkbox" name="choice"'),
        ("best-worst", r'earliest.*latest.*type="radio" name="best".*type="radio" name="worst"'),
        ("scale", r'value="-3"> -3<[^>]*> spiky.*value="0"> 0</label>.*value="3"> 3<[^>]*> round'),
        ("labelled scale", r'value="0">.* no<.*value="1">.* maybe<.*value="2">.* yes<'),
        ("long scale", r'type="number" name="choice" min="0" max="100"[^>]* value="">'),
    ],
)
def test_controls_labels_and_cues(shape, wanted):
    study_of(shape)
    assert re.search(wanted, Visitor().agree().html, re.DOTALL)


@pytest.mark.parametrize(
    ("shape", "sent", "told"),
    [
        ("one of two", {}, "Please choose one."),
        ("two of five", {"choice": "4"}, "Please choose exactly 2. You chose 1."),
        (
            "best-worst",
            {"worst": "0"},
            ">Please choose one for “earliest” and another for “latest”",
        ),
        ("best-worst", {"best": "2", "worst": "2"}, "The same one cannot be both."),
        ("scale", {}, "a whole number from -3 to 3"),
    ],
)
def test_half_an_answer_is_asked_again_and_kept(shape, sent, told):
    study = study_of(shape)
    html = Visitor().agree().send(**sent).html
    assert told in html and "Question 1 of 4" in html
    assert (checked(html), said(study)) == (list(sent.items()), [])


@pytest.mark.parametrize("typed", ["", "101", "-1", "4.5", "nan", "inf", "1e999", '"><b>'])
def test_a_long_scale_takes_only_its_points(typed):
    study = study_of("long scale")
    html = Visitor().agree().send(choice=typed).html
    assert "from 0 to 100." in html and f'value="{escape(typed)}">' in html
    assert said(study) == []


def test_a_point_may_be_typed_in_any_way():
    study, visitor = study_of("long scale"), Visitor().agree()
    for typed in ("0", "07", "50.0", " 100"):
        visitor.send(choice=typed)
    assert [point for _, point in said(study)] == ["0", "7", "50", "100"]


@pytest.mark.parametrize(
    ("shape", "first", "second"),
    [
        ("best-worst", {"best": 0, "worst": 1}, {"best": 1, "worst": 0}),
        ("scale", {"choice": 0}, {"choice": -1}),
    ],
)
def test_the_first_answer_stands(shape, first, second):
    study, visitor = study_of(shape), Visitor().agree()
    page = visitor.html
    stored = visitor.send(**first) and said(study)
    assert "kept your first" not in visitor.send(page, **first).html
    assert "kept your first" in visitor.send(page, **second).html
    assert said(study) == stored != []


def as_told(html, obeys):
    """The answer of someone who reads an attention check, and does so or does otherwise."""
    told = re.search(r"Please choose (.*?)\.</h1>", html)[1]
    if told.lstrip("-").isdigit():
        return {"choice": told if obeys else 0}
    if ends := re.fullmatch(r"(\w+) as “Most” and (\w+) as “Least”", told):
        place = {word: at for at, word in re.findall(r'value="(\d)"><[^>]*>Most: (\w+)', html)}
        best, worst = ends.groups() if obeys else reversed(ends.groups())
        return {"best": place[best], "worst": place[worst]}
    boxes = re.findall(r'value="(\d)"> (\w+)', html)
    return {"choice": [at for at, word in boxes if (word in told) == obeys][:3]}


@every_shape
def test_whoever_does_as_the_attention_check_says_passes_it(shape):
    study = study_of(shape, 2, attention_checks=1)
    for obeys in True, False:
        visitor = Visitor().agree().answer()
        assert visitor.send(**as_told(visitor.html, obeys)).answer().code
    assert [person.failed_checks for person in study.participants.order_by("pk")] == [0, 1]


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_a_researchers_text_stays_text(task):
    nasty = '<b>"{{ x }}" & {% y %}</b>'
    design = task_design(task, 1, cue=f"cue{nasty}", prompt=f"prompt{nasty}")
    design["word"] += nasty
    make_study(design=design.assign(labels="" if task == "choose" else f"{nasty}|{nasty}"))
    visitor = Visitor().agree()
    for html in visitor.html, visitor.send().html:
        assert "<b>" not in html
        assert all(escape(text) in html for text in (f"cue{nasty}", f"prompt{nasty}", *design.word))


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_two_blanks_serve_every_question_and_page(task):
    design = task_design(task, 30)
    design = design.assign(prompt="Ask " + design["question"], cue="cue " + design["question"])
    make_study(design=design, questions_per_participant=30)
    question_page._blank.cache_clear()
    visitor, prompts = Visitor().agree(), set()
    while visitor.task:
        prompts.add(re.search(r"<h1>Ask (.*?)</h1>.*cue \1<", visitor.html, re.DOTALL)[1])
        visitor.answer()
    assert (len(prompts), question_page._blank.cache_info().currsize) == (30, 2)


def test_the_packet_of_a_large_study_samples_each_dimension_and_lists_every_item(as_):
    design = task_design("best-worst", 600, items=900)
    design["modality"] = design["prompt"] = ["speed"] * 2000 + ["weight"] * 400
    make_study(design=design, questions_per_participant=150)
    page = as_("root").get("/admin/studies/trial/packet/").text
    assert "answers 250 of the 600 questions" in page
    assert (len(re.findall(r"\. Question Q", page)), page.count("<h1>weight</h1>")) == (12, 6)
    assert set(re.findall(r"item\d+", page)) == set(design["word"])


@pytest.mark.parametrize(("in_blocks", "told_on"), [(True, [3]), (False, [])])
def test_a_change_of_dimension_is_told_even_past_an_attention_check(in_blocks, told_on):
    design = task_design("scale", 4)
    design["modality"] = ["size", "size", "shape", "shape"]
    make_study(design=design, questions_per_participant=2, attention_checks=1, in_blocks=in_blocks)
    visitor, told = Visitor().agree(), []
    for page in range(5):
        told += [page] * ("The question changes here" in visitor.html)
        visitor.answer()
    assert told == told_on
