"""One report for every task, with its planned or exploratory tests and its Results section."""

import re

import numpy as np
import pandas as pd
import pytest
from django.core.management import CommandError
from docx import Document

from analysis.people.reading import load_responses
from analysis.people.rehearsing import simulate
from analysis.stats import analyze_responses
from harness.studies import make_design, make_study
from predictor.sense import compose_design
from sense_study.survey.studies.access import COMMAND_LINE
from tests.analysis.helpers import add_person, analyze, manuscript

ITEMS = pd.DataFrame({"word": make_design()["word"][:24], "voicing": ["off", "on"] * 12}).assign(
    pitch=np.arange(24) % 5
)


def rehearsed(task, **fields):
    design = compose_design(ITEMS, task, {"size": "How big?"}, pages=12, people=30)
    study = make_study(design=design, state="draft", questions_per_participant=12, **fields)
    simulate(study, COMMAND_LINE, 30, effect=0.95, predictor="voicing")
    return study


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_every_task_gets_scores_effects_and_figures(db, task, tmp_path, capfd):
    study = rehearsed(task)
    named = ("--predictor", "Voicing", "--predictor", "pitch")
    html, tables = analyze(study.slug, tmp_path, "--simulated", *named)

    results = analyze_responses(load_responses(study, True), predictors=["voicing", "pitch"])
    scores, effects = tables["item_scores"], tables["effects"]
    assert list(scores)[:6] == ["dimension", "item", "n", "score", "ci_low", "ci_high"]
    assert scores["score"].tolist() == pytest.approx(results.item_scores["score"].tolist())
    assert effects["term"].tolist() == ["voicing", "pitch"]
    assert effects["p_holm"].tolist() == pytest.approx(results.effects["p_holm"].tolist())
    assert 0 < tables["reliability"]["reliability"].item() < 1
    assert "Voicing: on" in html
    assert "correlations" not in tables and "target_rates" not in tables
    assert {path.name for path in tmp_path.glob("figures/*.pdf")} == {
        "effects.pdf",
        "scores_size.pdf",
    }
    assert re.search("Exploratory: [^<]* was higher for items whose voicing is “on”", html)
    assert not re.search(r"\b(nan|None)\b", re.sub('src=".*?"', "", html))

    html, tables = analyze(study.slug, tmp_path, "--simulated")
    assert tables["effects"].empty and "effects_held" not in tables
    assert "GPBoost" not in capfd.readouterr().out
    assert "no predictor was named" in html and not (tmp_path / "figures/effects.svg").exists()


def test_the_planned_analysis_runs_unless_another_is_asked_for(db, tmp_path):
    study = rehearsed("scale", predictors=["voicing"])

    html, tables = analyze(study.slug, tmp_path, "--simulated")
    assert tables["effects"]["term"].tolist() == ["voicing"]
    assert "Planned: Mean rating was higher" in html
    assert "\nPlanned Analysis\n" in manuscript(tmp_path)

    html, _ = analyze(study.slug, tmp_path, "--simulated", "--predictor", "voicing", "pitch")
    text = manuscript(tmp_path)
    assert "Planned:" not in html and "Planned Analysis" not in text
    assert "here is not the planned analysis" in text and "\nExploratory Analysis\n" in text

    with pytest.raises(CommandError, match=r"no variable 'voice'\. Choose from voicing, pitch"):
        analyze(study.slug, tmp_path, "--predictor", "voice")


def test_with_no_plan_on_record_the_report_says_so(db, tmp_path):
    study = make_study(design=make_design(["size"]))
    for picks in (0b111, 0b1011, 0b1101, 0b110001):
        add_person(study, picks, questions=4)
    html, _ = analyze(study.slug, tmp_path)

    assert "No analysis plan is on record" in html and "count as exploratory" in html
    assert "planned" not in manuscript(tmp_path).lower()
    method, _, results = manuscript(tmp_path).partition("\nResults\n")
    assert "within each role" in method and "mong the targets alone" in results
    assert "Partial correlations" in method and "The partial r holds" in results
    assert "is singular, but equals" in method


def test_word_gets_real_tables_italics_and_the_same_numbers(db, tmp_path):
    study = rehearsed("choose", predictors=["voicing"], title="Odd \x0b<title>")
    html, tables = analyze(study.slug, tmp_path, "--simulated")

    document, effect = Document(tmp_path / "manuscript.docx"), tables["effects"].iloc[0]
    header, row = ([cell.text for cell in row.cells] for row in document.tables[2].rows)
    assert header == ["Effect", "b", "SE", "95% CI", "t", "df", "p", "Holm’s p"]
    assert row[:2] == ["Voicing (on vs. off)", f"{effect['estimate']:.2f}"] and row[-1] == "< .001"
    sentence = next(p for p in document.paragraphs if "was higher for" in p.text)
    assert "Table 3 shows the mixed model" in sentence.text
    assert [run.text for run in sentence.runs if run.italic][:3] == ["b", "t", "p"]
    assert "Effects in the Mixed Model (Simulated Data)" in manuscript(tmp_path)
    assert "SIMULATED" in document.sections[0].header.paragraphs[0].text
    assert f"<i>b</i> = {row[1]}, 95% CI {row[3]}, <i>t</i>(" in html
    assert html.partition('class="manuscript"')[2].count("<table") == len(document.tables)
    assert "Sigrist, F. (2022)" in manuscript(tmp_path)
