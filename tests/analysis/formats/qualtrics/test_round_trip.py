"""Our export of any study imports again, or is refused before it is written."""

import csv
import json
import re

import pytest
import qualtrics
from django.core.management import CommandError
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from analysis.formats.importing.plan import plan_import
from harness.media import shapes_design
from harness.studies import make_study, task_design
from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.stimuli import design_table
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE
from tests.analysis.formats.files import export, records
from tests.analysis.formats.qualtrics.studies import answer, design_of, trials
from tests.helpers import run
from tests.predictor.sense.files.saving import SAVES, save

pytestmark = pytest.mark.django_db

LAYOUTS = [(), ("--joined",), ("--choice-text",), ("--joined", "--choice-text")]
WORDS = [
    *("blim", "Polish", "polish", "a, b", "b", "x|y", 'say "ah"', "=1+1", "-ash", "'tis", "@é"),
    *("1", "2", "0", "-99", "1.2", "NA", "TRUE", "<b>", "&amp;", "x - b", "a;b", "dam.wav", "Most"),
]
TAGS = [
    *("Q1", "Q1_1", "Q1_DO", "Q1_time", "Q1.2", "1", "2", "=Q", "é 1", "a,b", "V1", "Page1"),
    *("Status", "Finished", "consent", "Simulated", "background1", "QuestionOrder", "FL_2_DO"),
]


def copy_of(study, path):
    make_study("copy", design_table(study.stimuli))
    return plan_import("copy", responses=path).carry_out(COMMAND_LINE)


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


@st.composite
def designs(draw, task):
    tags = draw(st.lists(st.sampled_from(TAGS), min_size=1, max_size=4, unique=True))
    fewest, most = {"choose": (2, 5), "best-worst": (3, 5), "scale": (1, 1)}[task]
    words = st.lists(st.sampled_from(WORDS), min_size=fewest, max_size=most, unique=True)
    sets = {tag: draw(words) for tag in tags}
    design = design_of(sets, task, prompt=draw(st.sampled_from(["", "A - b", '=<i>"x",\ny'])))
    design["cue"] = design["question"].map(
        {tag: draw(st.sampled_from(["", *WORDS[:9]])) for tag in tags}
    )
    design["modality"] = design["question"].map({tag: draw(st.sampled_from("ab")) for tag in tags})
    if task == "choose":
        picks = {tag: draw(st.integers(1, len(own) - 1)) for tag, own in sets.items()}
        return design.assign(picks=design["question"].map(picks))
    labels = ["", "big | small", "2 | 1", "=, | NA", "Least | Most", "same | same", "big |"]
    design["labels"] = draw(st.sampled_from(labels))
    if task == "scale":
        low, high = draw(st.sampled_from([(1, 7), (0, 1), (-3, 3), (-2, -1), (-100, 100)]))
        return design.assign(scale_low=low, scale_high=high)
    return design


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
@settings(
    max_examples=15,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    data=st.data(),
    options=st.sampled_from(LAYOUTS),
    repeats=st.booleans(),
    ordered=st.booleans(),
    how=st.sampled_from(list(SAVES)),
)
def test_any_study_survives_export_a_resave_and_import(
    tmp_path, task, data, options, repeats, ordered, how
):
    design = data.draw(designs(task))
    pages = design["question"].nunique() + repeats
    with transaction.atomic():
        study = answer(make_study(design=design), 5, pages, repeats=repeats, ordered=ordered)
        rows = rows_of(export(tmp_path, "trial", "qualtrics", *options))
        assert len({len(row) for row in rows}) == 1
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+@"))]
        theirs, ours = trials(copy_of(study, save(tmp_path, rows, how))), trials(study)
        if not (ordered or repeats):
            theirs, ours = ({who: set(own) for who, own in each.items()} for each in (theirs, ours))
        assert theirs == ours
        transaction.set_rollback(True)


def test_columns_for_each_page_may_stand_in_any_order(tmp_path):
    study = answer(make_study(design=task_design("best-worst", 2)), 3, 3, repeats=True)
    rows = [row[::-1] for row in rows_of(export(tmp_path, "trial", "qualtrics"))]
    assert trials(copy_of(study, save(tmp_path, rows))) == trials(study)


@pytest.mark.parametrize(("task", "cells"), [("best-worst", 2), ("scale", 1)])
def test_the_independent_reader_finds_each_answer_by_the_qsf(tmp_path, task, cells):
    answer(make_study(design=task_design(task, labels="big | small")), 1, 4)
    files = export(tmp_path, "trial", "qualtrics"), export(tmp_path, "trial", "qsf")
    read = qualtrics.parse_survey(*files, survey_id="SV_x")
    options = {row["answer_option_id"] for row in read.answer_options}
    found = [
        row["answer_option_id"]
        for row in read.response_answers
        if re.fullmatch(r"Q1\.\d(_\d)?", row["field_external_id"])
    ]
    assert len(found) == 4 * cells and options.issuperset(found)


def answered_once(design, picks, order):
    study = answer(make_study(design=design), 1, 1)
    study.participants.get().trials.update(picks=picks, order=order)


def test_best_worst_is_a_matrix(tmp_path):
    answered_once(design_of({"Q1": "abc"}, "best-worst", labels="Big | Small"), 32 * 2, "1,2,0")
    labels, ids, row = records(export(tmp_path, "trial", "qualtrics"))
    assert (labels["Q1_3"], ids["Q1_3"]) == ("How big? - c", '{"ImportId":"QID2_3"}')
    assert [row[f"Q1_{n}"] for n in "123"] == ["2", "", "1"]
    assert [row[f"Q1_DO_{n}"] for n in "123"] == ["3", "1", "2"]
    row = records(export(tmp_path, "trial", "qualtrics", "--joined", "--choice-text"))[2]
    assert [row[name] for name in ("Q1_1", "Q1_3", "Q1_DO")] == ["Small", "Big", "b|c|a"]


@pytest.mark.parametrize(
    ("high", "name", "import_id", "text"),
    [(3, "Q1", "QID2", "'-3 (tiny)"), (50, "Q1_1", "QID2_1", "-3")],
)
def test_a_rating_is_its_point(tmp_path, high, name, import_id, text):
    scale = {"scale_low": -3, "scale_high": high, "labels": "tiny | huge"}
    answered_once(design_of({"Q1": ["blim"]}, "scale", **scale), 0, "0")
    labels, ids, row = records(export(tmp_path, "trial", "qualtrics"))
    assert labels[name].startswith("How big? - blim") and not any("Q1_DO" in key for key in row)
    assert (json.loads(ids[name]), row[name]) == ({"ImportId": import_id}, "-3")
    assert records(export(tmp_path, "trial", "qualtrics", "--choice-text"))[2][name] == text


@pytest.mark.parametrize("options", LAYOUTS)
def test_questions_that_differ_only_in_the_sound_heard(tmp_path, options):
    study = answer(make_study(design=shapes_design()), 6, 2)
    path = export(tmp_path, "trial", "qualtrics", *options)
    assert "Which shape has this name? - kiki" in path.read_text()
    assert trials(copy_of(study, path)) == trials(study)


@pytest.mark.parametrize(
    ("limit", "value", "why"),
    [
        ("MAX_QUALTRICS_QUESTIONS", 59, "the study has over 59 questions"),
        ("MAX_RESPONSE_CELLS", 2000, "columns for each question would make over 2,000 cells"),
        ("MAX_LINE_LENGTH", 8000, "columns for each question would make too long a header"),
    ],
)
def test_a_large_study_has_columns_for_each_page(tmp_path, monkeypatch, limit, value, why):
    monkeypatch.setattr(limits, limit, value)
    study = answer(make_study(design=task_design("best-worst", 60)), 4, 3)
    told = run("export", "trial", "--out", path := tmp_path / "out.csv").err
    assert f"for each page instead of each question, because {why}" in told
    row = records(path)[2]
    first = study.participants.get(response_id="R_0").trials.get(position=0).question
    assert row["Page1Question"] == first.tag and "Page4Question" not in row
    assert row["Page1Items"].split(" | ") == [option.word for option in first.options.all()]
    assert trials(copy_of(study, path)) == trials(study)


@pytest.mark.parametrize(
    ("limit", "value"),
    [("MAX_RESPONSE_CELLS", 300), ("MAX_RESPONSES", 3), ("MAX_UPLOAD_BYTES", 2000)],
)
def test_what_could_not_be_imported_is_not_written(tmp_path, monkeypatch, limit, value):
    answer(make_study(design=task_design("best-worst")), 4, 3)
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(CommandError, match=r"too much to import again\. Use the long export"):
        export(tmp_path, "trial", "qualtrics")
    assert not list(tmp_path.glob("*trial*"))


def test_joined_text_with_two_readings_is_not_written(tmp_path):
    make_study(design=design_of({"Q1": ["a", "b", "c", "a,b", "b,c"]}, "choose", picks=2))
    with pytest.raises(CommandError, match="question Q1 could not be told apart"):
        export(tmp_path, "trial", "qualtrics", "--joined", "--choice-text")


@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_another_study_of_the_same_shape_refuses_the_file(tmp_path, task, repeats):
    design = task_design(task)
    answer(make_study(design=design), 2, 4 + repeats, repeats=repeats)
    make_study("other", design.assign(word="x" + design["word"]))
    with pytest.raises(SenseError, match=r"label ends in no word|from one study"):
        plan_import("other", responses=export(tmp_path, "trial", "qualtrics"))


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_a_large_study_that_nobody_has_answered(tmp_path, monkeypatch, task):
    monkeypatch.setattr(limits, "MAX_QUALTRICS_QUESTIONS", 3)
    make_study(design=task_design(task))
    assert not plan_import(
        "trial", responses=export(tmp_path, "trial", "qualtrics")
    ).found.responses


def test_a_header_of_many_lines_is_not_taken_for_a_table_with_semicolons(tmp_path):
    design = task_design("best-worst", 40, prompt="Read them; say them;\nthen choose; be quick")
    study = answer(make_study(design=design), 2, 3)
    assert trials(copy_of(study, export(tmp_path, "trial", "qualtrics"))) == trials(study)


def test_imported_trials_keep_their_order_though_no_display_order_is_known(tmp_path):
    rows = [["participant", "trial", "item", "response"], *("A1x3", "A2y1", "B1y2", "B2x5")]
    run("import_study", "rated", "--trials", save(tmp_path, rows), "--scale", 1, 5)
    copy = plan_import("copy", *(export(tmp_path, "rated", f) for f in ("design", "qualtrics")))
    assert [[answer.picks for answer in each.answers] for each in copy.new] == [[2, 0], [1, 4]]


def test_holliss_trials_come_back_whole_in_a_small_file(tmp_path, real_data):
    run("import_study", "hollis", "--trials", real_data / "other_studies/hollis_best_worst.csv")
    design, path = export(tmp_path, "hollis", "design"), export(tmp_path, "hollis", "qualtrics")
    copy = plan_import("copy", design, path).carry_out(COMMAND_LINE)
    assert sum(map(len, trials(copy).values())) == 18_720 and path.stat().st_size < 2e6
    assert trials(copy) == trials(Study.objects.get(slug="hollis"))
    assert export(tmp_path, "copy", "qualtrics").read_bytes() == path.read_bytes()
