"""Each written task as a QSF, and the responses that it would collect."""

import csv
import json

import pytest
from django.core.management import CommandError

from analysis.formats.importing.plan import plan_import
from analysis.formats.qualtrics.rows import Hints
from harness.media import shapes_design
from harness.studies import make_study, task_design
from predictor.sense import limits
from sense_study.survey.studies.access import COMMAND_LINE
from tests.analysis.formats.files import export
from tests.analysis.formats.qualtrics.hosting import collected, columns, payloads
from tests.analysis.formats.qualtrics.studies import design_of
from tests.helpers import run
from tests.predictor.sense.files.saving import save

pytestmark = pytest.mark.django_db

WORDS = ["a, b", "<i>", "${x}"]
SETS, ITEMS = {"Q1": WORDS, "Q2": WORDS}, {"Q1": ["<i>"], "Q2": ["zab"]}
ENDS = {"scale_low": -3, "scale_high": 3, "labels": "tiny | huge"}
# A design, its kind of question, an answer as clicked and as marks, and a check passed and failed.
CASES = {
    "two picks": (
        design_of(SETS, "choose", picks=2),
        ("MAVR", WORDS[:2], [1, 1, 0]),
        (["apple", "river", "window"], ["apple", "river", "pencil"]),
    ),
    "one pick": (
        design_of(SETS, "choose", cue=["bouba"] * 3 + ["kiki"] * 3),
        ("SAVR", ["${x}"], [0, 0, 1]),
        (["apple", "river", "window"], ["apple", "river", "pencil"]),
    ),
    "best-worst": (
        design_of(SETS, "best-worst", labels="Latest | Earliest"),
        ("MaxDiff", ["${x}", "a, b"], [-1, 0, 1]),
        (["apple", "window"], ["window", "apple"]),
    ),
    "row": (design_of(ITEMS, "scale", **ENDS), ("SAHR", ["-3 (tiny)"], [-3]), (["2"], ["-3"])),
    "list": (
        design_of(ITEMS, "scale", scale_low=0, scale_high=2, labels="no | so-so | yes"),
        ("SAVR", ["0 (no)"], [0]),
        (["2"], ["0"]),
    ),
    "slider": (
        design_of(ITEMS, "scale", **ENDS | {"scale_high": 50}),
        ("HSLIDER", ["-1"], [-1]),
        (["49"], ["50"]),
    ),
}


def survey(tmp_path):
    return json.loads(export(tmp_path, "trial", "qsf").read_text())


@pytest.mark.parametrize(
    ("as_text", "with_qsf", "workbook"), [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 1), (0, 0, 1)]
)
@pytest.mark.parametrize("case", CASES)
def test_what_the_qsf_collects_imports_again(tmp_path, case, as_text, with_qsf, workbook):
    design, (selector, clicks, marks), checks = CASES[case]
    study = make_study(design=design, attention_checks=1, exclude_after_failed_checks=1)
    qsf = survey(tmp_path)
    assert (
        next(q for q in payloads(qsf, "SQ") if q["DataExportTag"] == "Q1")["Selector"] == selector
    )
    rows = collected(qsf, [{"Q1": clicks, "AttentionCheck1": check} for check in checks], as_text)
    path = save(tmp_path, rows[:2] + rows[3:], "xlsx") if workbook else save(tmp_path, rows)
    hints = Hints(qsf=tmp_path / "trial.qsf" if with_qsf else None)
    plan_import("trial", responses=path, hints=hints).carry_out(COMMAND_LINE)
    people = study.participants.order_by("pk")
    assert list(people.values_list("failed_checks", "excluded_reason")) == [
        (0, ""),
        (1, "Rule: failed attention checks"),
    ]
    trial = people[0].trials.get(question__isnull=False)
    assert study.stimuli.task.unpack(trial.picks, range(len(marks))) == marks
    assert (trial.question.tag, trial.response_ms) == ("Q1", 2500)
    assert trial.order == "2,1,0" * (len(marks) > 1)


def test_the_stand_in_writes_the_header_that_qualtrics_wrote(real_formats):
    qsf = json.loads((real_formats / "samples/twin_story_beliefs.qsf").read_bytes())
    with (real_formats / "samples/twin_story_beliefs.header.csv").open(encoding="utf-8") as file:
        real = {ids: name for name, _, ids in zip(*csv.reader(file), strict=True)}
    agreeing = {
        question["Selector"]
        for question in payloads(qsf, "SQ")
        if (ours := list(columns(question))) and all(real.get(c[2]) == c[0] for c in ours)
    }
    assert agreeing >= {"SAVR", "SAHR", "MAVR", "Likert", "PageTimer"}


@pytest.mark.parametrize("case", CASES)
def test_its_questions_have_only_the_keys_of_real_ones(tmp_path, real_formats, case):
    make_study(design=CASES[case][0], attention_checks=1)
    files = (json.loads(path.read_bytes()) for path in real_formats.glob("samples/*.qsf"))
    real = [question for file in files for question in payloads(file, "SQ")]
    for question in payloads(survey(tmp_path), "SQ"):
        alike = [other for other in real if other["QuestionType"] == question["QuestionType"]]
        assert set(question) <= {key for other in alike for key in other}
        assert set(question["Configuration"]) <= {k for q in alike for k in q["Configuration"]}


def test_cues_and_rated_items_stand_under_the_prompt_and_points_keep_their_order(tmp_path):
    make_study(design=design_of(ITEMS, "scale", cue="bouba", **ENDS), attention_checks=2)
    qsf = survey(tmp_path)
    asked = {question["DataExportTag"]: question for question in payloads(qsf, "SQ")}
    assert asked["Q1"]["QuestionText"] == (
        "How big?<br><br><strong>bouba</strong><br><br><strong>&lt;i&gt;</strong>"
    )
    assert "Randomization" not in asked["Q1"] and "AttentionCheck2" in asked
    trials = payloads(qsf, "FL")[0]["Flow"][4]
    assert trials["SubSet"] == len(trials["Flow"]) == 3


def test_it_says_what_it_does_not_carry(tmp_path):
    make_study(design=task_design("best-worst", 20), quota=10, attention_checks=1)
    make_study("whole", task_design("scale", 2))
    told, little = (
        run("export", slug, "--format", "qsf", "--out", tmp_path / slug).err
        for slug in ("trial", "whole")
    )
    for point in "balancing is not carried", "meet one again", "quota", "MaxDiff", "Attention":
        assert point in told and point not in little
    assert "not been tried in Qualtrics" in little


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (shapes_design(), "cannot carry this study's sounds and pictures"),
        (task_design("scale", sound="a.wav"), "cannot carry this study's sounds,"),
        (task_design("scale", 5), "has 5 questions.*at most 4"),
        (task_design("scale", prompt=""), "no prompts"),
    ],
)
def test_it_is_refused_where_it_would_be_another_study(tmp_path, monkeypatch, design, message):
    monkeypatch.setattr(limits, "MAX_QUALTRICS_QUESTIONS", 4)
    make_study(design=design)
    with pytest.raises(CommandError, match=message):
        export(tmp_path, "trial", "qsf")
    assert not (tmp_path / "trial.qsf").exists()
