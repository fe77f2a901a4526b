"""The bundle's R script fits the same models with lme4."""

import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from analysis.people.rehearsing import simulate
from analysis.stats.effects import effects
from harness import published
from harness.judging import answered, dealt_design, write_dataset
from harness.studies import make_study
from predictor.sense import compose_design
from predictor.sense.questions import TASKS
from sense_study.survey.studies.access import COMMAND_LINE
from tests.analysis.formats.files import export
from tests.helpers import needs

SCRIPT = Path(__file__).parents[4] / "templates/formats/effects.R"


def run_in_r(folder, script, *predictors):
    program = needs(shutil.which("Rscript"), "R is not installed")
    command = [program, script, *predictors]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return pd.read_csv(folder / "analysis/effects_from_r.csv")


def assert_same(ours, theirs):
    ours = ours.dropna(subset="p").reset_index(drop=True)
    assert len(ours)
    names = ["dimension", "term"]
    assert ours[names].to_numpy().tolist() == theirs[names].to_numpy().tolist()
    margins = {"estimate": 0.002, "se": 0, "statistic": 0.02, "df": 0, "p_holm": 0.02}
    for name, margin in margins.items():
        expected = pytest.approx(theirs[name].tolist(), 0.02, margin, nan_ok=True)
        assert ours[name].tolist() == expected, name


def assert_as_in_r(responses, predictors, folder):
    ours = effects(responses, predictors)
    write_dataset(responses, folder)
    ours.to_csv(folder / "analysis/effects.csv")
    assert_same(ours, run_in_r(folder, SCRIPT, *predictors))


@pytest.mark.parametrize(
    ("task", "size"), [("choose", 2), ("choose", 5), ("best-worst", 4), ("scale", 1)]
)
def test_rating_and_role(task, size, tmp_path):
    """A dimension for each shape, so that R starts once."""
    designs = [
        dealt_design(task, 8, size, dimensions=["few"]),
        dealt_design(task, 60, size, dimensions=["each sees some"]),
        dealt_design(task, 20, size, rounds=4, dimensions=["many partners"]),
        dealt_design(task, 2 if size < 4 else 4, size, dimensions=["fewest"]),
    ]
    design = pd.concat(designs, ignore_index=True)
    responses = answered(design, 25, 10, design["rating"], slope_sd=0.5, mean_sd=0.5)
    assert_as_in_r(responses, [], tmp_path)


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_named_variables_of_each_kind_with_missing_values(task, tmp_path):
    design = dealt_design(task, 40, rounds=1 if task == "scale" else 2)
    item = pd.factorize(design["word"])[0]
    design["vowel"] = np.array(["u", "i", "é", "A", "i"])[item % 5]
    design["pitch"] = np.where(item % 11, 200 + 30 * np.sin(item), np.nan)
    design["set"] = "one"
    responses = answered(design, 20, 12, slope_sd=0.7, mean_sd=0.5, along=design["vowel"] == "i")
    assert_as_in_r(responses, ["vowel", "pitch", "set"], tmp_path)


@pytest.mark.parametrize(("people", "pages"), [(300, 1), (1100, 2)])
def test_many_people_who_answer_little(people, pages, tmp_path):
    assert_as_in_r(answered(dealt_design("scale", 12), people, pages, mean_sd=1), [], tmp_path)


@pytest.mark.parametrize(("task", "shapes"), [("choose", 2), ("best-worst", 3), ("scale", 3)])
def test_the_same_options_under_many_cues(task, shapes, tmp_path):
    cue, shape = np.divmod(np.arange(12 * shapes), shapes)
    design = pd.DataFrame({"cue": cue, "word": shape, "voiced": cue % 2 == 0}).astype(str)
    design = design.assign(question=design.index if task == "scale" else cue, modality="shape")
    design = design.assign(task=task, picks=1)
    responses = answered(design, 20, pull=np.sin(cue) + shape, slope_sd=0.5, along=shape)
    assert_as_in_r(responses, ["voiced"], tmp_path)


def test_the_papers_study(real_data, tmp_path):
    responses = published.paper(real_data)
    assert_as_in_r(responses.of(np.arange(len(responses)) < 60), ["rating"], tmp_path)


@pytest.mark.parametrize("task", TASKS)
def test_a_real_bundle(db, task, tmp_path):
    """Levels that a spreadsheet would take for formulas, and a word that R would take for none."""
    words = ["NA", 'é,"x', *(f"bl{letter}k" for letter in "abcdefghijklmn")]
    items = pd.DataFrame({"item": words, "Voice": ["+voice", "-voice", "=none", "+voice"] * 4})
    design = compose_design(items, task, {"size": "Which?"})
    study = make_study(design=design, questions_per_participant=12, predictors=["Voice", "bigram"])
    simulate(study, COMMAND_LINE, 15, effect=0.5)
    ZipFile(export(tmp_path, study.slug, "bundle", "--simulated")).extractall(tmp_path)
    ours = pd.read_csv(tmp_path / "analysis/effects.csv")
    assert ours["term"].tolist() == ["Voice", "Voice[-voice]", "Voice[=none]", "bigram"]
    assert_same(ours, run_in_r(tmp_path, "analysis/effects.R"))
