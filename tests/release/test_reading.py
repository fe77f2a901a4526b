"""What release 0.1.0 stored reads as it did. These tests use only its commands and addresses."""

import io
import re
from html import unescape
from zipfile import ZipFile

import pandas as pd
import pytest

pytestmark = pytest.mark.parametrize(
    "upgraded",
    ["folder-sqlite", "folder-postgres", "backup-sqlite", "backup-postgres"],
    indirect=True,
)


def table(text):
    return pd.read_csv(io.StringIO(text), keep_default_na=False, na_values=[""])


def assert_holds(text, released):
    """A later release may add columns."""
    expected = table(released.read_text("utf-8"))
    pd.testing.assert_frame_equal(table(text)[expected.columns], expected, atol=1e-6)


def test_every_answer_is_exported_as_it_was(upgraded, stored):
    for name in ("qualtrics", "long", "design", "ngrams"):
        exported = upgraded.command("export", "running", "--format", name).stdout
        assert_holds(exported, stored / f"expected/{name}.csv")


def test_the_statistics_are_the_same(upgraded, stored, tmp_path):
    upgraded.command("analyze", "running", "--out", tmp_path)
    for name in ("selection_rates", "correlations", "target_rates", "sublexical"):
        assert_holds((tmp_path / f"{name}.csv").read_text(), stored / f"expected/{name}.csv")


def test_reports_still_say_how_people_were_imported_and_simulated(upgraded, tmp_path):
    upgraded.command("analyze", "imported", "--out", tmp_path)
    assert "New people: 12, of whom 11 finished" in (tmp_path / "report.html").read_text()
    upgraded.command("analyze", "running", "--simulated", "--out", tmp_path)
    assert "20 people, effect .60, 0% careless, seed 3" in (tmp_path / "report.html").read_text()


def test_finished_work_is_shown_and_downloads(admin, facts, stored):
    report = admin("studies/running/results/").text
    assert "The analysis covers 10 people" in report
    files = ZipFile(io.BytesIO(admin("studies/running/results/files/results.zip").content))
    assert_holds(files.read("correlations.csv").decode(), stored / "expected/correlations.csv")
    ratings = admin(f"jobs/{facts['done']['ratings']}/").text
    assert "bala" in ratings and "not rated (1): zorp" in ratings
    assert "Simulated for a true correlation" in admin("power/").text


def test_every_tab_of_every_study_opens(admin):
    for slug in ("running", "imported", "draft", "own", "forms"):
        tabs = re.search(r'<nav class="tabs".*?</nav>', admin(f"studies/{slug}/").text, re.S)[0]
        paths = re.findall(r'href="/admin/([^"]+)"', tabs)
        assert len(paths) >= 10
        for path in [*paths, f"studies/{slug}/packet/"]:
            admin(path)
    assert "Changed settings" in admin("studies/running/audit/").text


def test_a_model_gives_the_same_ratings(upgraded, admin, stored):
    words = table((stored / "expected/toy.csv").read_text())["word"]
    rated = upgraded.command("score", "--model", "toy", *words).stdout
    assert_holds(rated, stored / "expected/toy.csv")
    assert "norms.csv" in admin("models/model/toy/").text


def test_a_pool_explains_its_words(admin, facts, stored):
    why = (stored / "expected/why.txt").read_text("utf-8").strip()
    assert why in unescape(admin(f"pools/mine/?word={facts['words']['own'][0]}").text)


def test_only_a_study_whose_settings_were_changed_is_settled(upgraded):
    """This one asks the database: only a draft's overview shows it, and that study is open."""
    settled = upgraded.python(
        "from sense_study.survey.models import Study\n"
        "print(*Study.objects.filter(settled=True).values_list('slug', flat=True))"
    )
    assert settled == "running"


def test_its_words_gain_the_measures_that_the_controls_need(upgraded):
    design = table(upgraded.command("export", "running", "--format", "design").stdout)
    assert design[["length", "old20", "bigram", "resemblance"]].notna().all(axis=None)
    assert design.filter(like="rating_").shape[1] == design["modality"].nunique()
