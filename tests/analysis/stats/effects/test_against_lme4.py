"""The bundle's R script fits the same models with lme4 and lmerTest."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from analysis.stats.effects import effects, reml
from harness.judging import answered, dealt_design, write_dataset
from tests.analysis.stats.effects import studies
from tests.helpers import needs

SCRIPT = Path(__file__).parents[4] / "templates/formats/effects.R"


def rscript(folder, *arguments):
    program = needs(shutil.which("Rscript"), "R is not installed")
    done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_same(ours, theirs):
    ours = ours.dropna(subset="p").reset_index(drop=True)
    assert len(ours)
    pd.testing.assert_frame_equal(ours[list(theirs)], theirs, False, rtol=2e-3, atol=1e-5)


def assert_as_in_r(responses, predictors, folder):
    ours = effects(responses, predictors)
    write_dataset(responses, folder)
    ours.to_csv(folder / "analysis/effects.csv")
    rscript(folder, SCRIPT, *predictors)
    assert_same(ours, pd.read_csv(folder / "analysis/effects_from_r.csv"))


def shapes(task):
    """A dimension for each shape, so that R starts once."""
    size = {"choose": 2, "best-worst": 4, "scale": 1}[task]
    designs = [
        dealt_design(task, 8, dimensions=["repeats"]),
        dealt_design(task, 60, dimensions=["each sees a few"]),
        dealt_design(task, 16, size * 2 if task == "choose" else size, 5, ["many partners"]),
        dealt_design(task, 2 if size < 4 else 4, dimensions=["fewest"]),
    ]
    return pd.concat(designs, ignore_index=True)


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_rating_and_role(task, tmp_path):
    design = shapes(task)
    responses = answered(design, 25, 10, design["rating"], slope_sd=0.5, mean_sd=0.5)
    assert_as_in_r(responses, [], tmp_path)


@pytest.mark.parametrize("task", ["best-worst", "scale"])
def test_named_variables_of_each_kind_with_missing_values(task, tmp_path):
    design = dealt_design(task, 40, rounds=3 if task != "scale" else 1)
    item = pd.factorize(design["word"])[0]
    design["vowel"] = np.array(["u", "i", "é", "A"])[item % 4]
    design["voiced"] = np.array(["yes", "no", "no"])[item % 3]
    design["pitch"] = np.where(item % 11, 200 + 30 * np.sin(item), np.nan)
    design["set"] = "one"
    responses = answered(design, 30, 12, slope_sd=0.7, mean_sd=0.5, along=design["vowel"] == "i")
    assert_as_in_r(responses, ["vowel", "pitch", "set", "voiced"], tmp_path)


@pytest.mark.parametrize("task", ["choose", "scale"])
def test_people_who_each_answer_once(task, tmp_path):
    assert_as_in_r(answered(dealt_design(task, 12), 300, 1), [], tmp_path)


@pytest.mark.parametrize("task", ["choose", "scale"])
def test_the_same_options_under_many_cues(task, tmp_path):
    design = dealt_design(task, 48)
    place = np.arange(48)
    design["cue"] = [f"cue{at // 4}" for at in place]
    design["word"] = [f"shape{(at + at // 12) % 4}" for at in place]
    responses = answered(design, 20, pull=np.sin(place // 4) + np.cos(place), slope_sd=0.5)
    assert_as_in_r(responses, [], tmp_path)


def test_the_papers_study(real_data, tmp_path):
    assert_as_in_r(studies.paper(real_data), [], tmp_path)


def test_contrasts_are_the_plain_model_with_a_fixed_effect_of_each_answer(tmp_path):
    responses = answered(dealt_design("best-worst", 12, rounds=4), 15, 5, slope_sd=1)
    design, table = responses.design, effects(responses).iloc[0]
    long = design.assign(x=design["rating"] / design["rating"].std()).iloc[responses.row]
    long = long.assign(mark=responses.mark, answer=responses.trial, person=responses.person)
    long.to_csv(tmp_path / "long.csv")
    program = """library(lmerTest); long <- read.csv("long.csv")
        model <- lmer(mark ~ x + factor(answer) + (1 | word) + (0 + x | person), long)
        cat(coef(summary(model))["x", 1:3], as.data.frame(VarCorr(model))$sdcor)"""
    theirs = np.array(rscript(tmp_path, "-e", program).split(), float)
    ours = table[["estimate", "se", "df", "sd_slopes", "sd_items", "sd_residual"]]
    assert ours.tolist() == pytest.approx(theirs, rel=2e-3)
    assert theirs.min() != 0


def test_a_study_too_large_for_dense_matrices_gets_the_same_numbers(monkeypatch):
    for people, items in ((90, 20), (9, 80)):
        design = dealt_design("scale", items)
        responses = answered(design, people, 13, slope_sd=0.5, mean_sd=0.5)
        dense = effects(responses)
        with monkeypatch.context() as patch:
            patch.setattr(reml, "_DENSE_CELLS", 0)
            pd.testing.assert_frame_equal(effects(responses), dense, rtol=1e-4)
