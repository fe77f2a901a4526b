"""Scores as norms, and the results in a bundle."""

import shutil
import subprocess
import zipfile

import pandas as pd
import pytest
from django.core.management import CommandError

from analysis.people.reading import load_responses
from analysis.people.rehearsing import simulate
from analysis.stats import item_scores
from analysis.stats.effects import effects
from harness.media import make_shapes_study
from harness.studies import make_design, make_study
from predictor.media.stored import missing_media
from predictor.sense import Search, compose_design, load_norms, propose_phonesthemes, train
from predictor.sense.questions import TASKS
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.lifecycle import open_study
from tests.analysis.formats.files import export, records
from tests.helpers import needs, run

WORDS = [a + b + c for a in ("gl", "sn", "b", "k") for b in "aeiou" for c in ("mp", "sk", "nd")]


def rehearsed(task, dimensions=("size",), people=20, **fields):
    items = pd.DataFrame(
        {"item": WORDS, "Pitch": [len(word) + WORDS.index(word) % 5 for word in WORDS]}
    )
    design = compose_design(items, task, dict.fromkeys(dimensions, "Which?"))
    study = make_study(design=design, questions_per_participant=30, **fields)
    simulate(study, COMMAND_LINE, people, predictor="Pitch", effect=0.5)
    return study


@pytest.mark.parametrize("task", TASKS)
def test_norms_feed_train_and_phonesthemes_and_stay_marked(db, own_home, tmp_path, task):
    study = rehearsed(task, ["size", "time"])
    norms = load_norms(export(tmp_path, "trial", "norms", "--simulated"))
    assert list(norms.table) == ["simulated_size", "simulated_time"]
    scores = item_scores(load_responses(study, True)).query("dimension == 'time'")
    low, high = next(iter(norms.provenance["scales"].values()))
    unscaled = norms.table["simulated_time"] * (high - low) + low
    assert unscaled.to_dict() == pytest.approx(scores.set_index("item")["score"].to_dict())

    forms = propose_phonesthemes(norms, Search(min_words=5, everything=True))
    assert "gl-" in set(forms["form"]) and set(forms["modality"]) == set(norms.table)
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("".join(f"{w} {len(w)} {at % 5} 1\n" for at, w in enumerate(WORDS)))
    assert list(train("paper", norms, vectors=vectors).dimensions) == list(norms.table)


def test_norms_whose_dimensions_have_different_words(db, tmp_path):
    simulate(make_study(design=make_design(["visual", "haptic"], 2)), COMMAND_LINE, 3)
    with pytest.raises(CommandError, match=r"includes nobody.*--simulated"):
        export(tmp_path, "trial", "norms")
    path = export(tmp_path, "trial", "norms", "--simulated")
    assert load_norms(path).table.count().to_dict() == {
        "simulated_visual": 14,
        "simulated_haptic": 14,
    }
    assert load_norms(path, ["simulated_haptic"]).table.shape == (14, 1)


def test_a_bundle_with_media_is_a_study_again_and_its_cues_are_norms(db, own_home, tmp_path):
    study = make_shapes_study(tmp_path / "files", "trial")
    simulate(study, COMMAND_LINE, 4)
    bundle = export(tmp_path, "trial", "bundle", "--simulated").rename(tmp_path / "trial.zip")
    zipfile.ZipFile(bundle).extractall(tmp_path)
    words = next(tmp_path.glob("data/*words_data.csv"))
    run("import_study", "copy", "--trials", words, "--media", bundle)
    copy = Study.objects.get(slug="copy")
    assert copy.stimuli.media.count() == 4 and not missing_media(copy.stimuli)
    assert item_scores(load_responses(copy, True)).equals(item_scores(load_responses(study, True)))
    rows = records(export(tmp_path, "copy", "norms", "--simulated"))
    assert [row["word"] for row in rows] == ["bouba", "kiki"]
    assert list(rows[0])[1:3] == ["simulated_shape_round", "simulated_shape_spiky"]


def test_a_bundle_has_the_plan_that_was_fixed_at_opening(db, tmp_path):
    study = make_study(design=make_design(["visual"], 2), state="draft", hypothesis="Gl- gleams.")
    path = "documentation/preregistration_draft.md"
    assert path not in zipfile.ZipFile(export(tmp_path, "trial", "bundle")).namelist()
    open_study(study, COMMAND_LINE)
    bundle = zipfile.ZipFile(export(tmp_path, "trial", "bundle"))
    assert b"Gl- gleams." in bundle.read(path)
    assert b"Gl- gleams." in bundle.read("materials/provenance.json")


@pytest.mark.parametrize("task", TASKS)
def test_a_bundle_holds_the_results_and_its_script_gives_them_again(db, tmp_path, task):
    study = rehearsed(task, predictors=["Pitch"])
    study.participants.filter(pk=study.participants.first().pk).update(excluded_reason="Asleep")
    zipfile.ZipFile(export(tmp_path, "trial", "bundle", "--simulated")).extractall(tmp_path)
    responses = load_responses(study, True)
    scores, found = (
        pd.read_csv(tmp_path / f"analysis/{n}.csv") for n in ("item_scores", "effects")
    )
    assert list(scores["score"]) == pytest.approx(list(item_scores(responses)["score"]))
    assert list(found["estimate"]) == pytest.approx(list(effects(responses, ["Pitch"])["estimate"]))
    assert set(found["simulated"]) == {1}
    codebook = pd.read_csv(tmp_path / "documentation/codebook.csv").groupby("file")["column"]
    for name, columns in codebook:
        assert list(columns) == list(pd.read_csv(tmp_path / name))
    words = pd.read_csv(next(tmp_path.glob("data/*words_data.csv")))
    assert words[["Pitch", "old20", "bigram"]].notna().all(axis=None)

    rscript = needs(shutil.which("Rscript"), "R is not installed")
    subprocess.run([rscript, "analysis/effects.R"], cwd=tmp_path, check=True, capture_output=True)
    theirs = pd.read_csv(tmp_path / "analysis/effects_from_r.csv")
    assert list(theirs["estimate"]) == pytest.approx(list(found["estimate"]), rel=0.02)
