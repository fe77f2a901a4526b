"""The authors' own files, through our importer and analysis, give their published numbers."""

import pandas as pd
import pytest

from analysis.people.reading import load_responses
from analysis.stats.sublexical import sublexical
from predictor.stimuli import ngram_table
from sense_study.survey.models import Study
from tests.analysis.helpers import analyze
from tests.helpers import run


def test_the_papers_study_reproduces(db, real_data, tmp_path):
    paper = real_data / "paper_study"
    run(
        *("import_study", "paper", "--design", paper / "design.csv"),
        *("--responses", paper / "responses.csv", "--ngram-ratings", paper / "ngram_ratings.csv"),
    )
    html, tables = analyze("paper", tmp_path)
    study = Study.objects.get()

    assert len(load_responses(study)) == 281
    assert "The analysis covers 281 people: of 322 who started, 41 did not finish." in html
    for name, rows in (("selection_rates", 308), ("correlations", 11)):
        expected = pd.read_csv(paper / f"expected_{name}.csv")
        assert len(expected) == rows
        ours = tables[name].iloc[:, : expected.shape[1]]
        pd.testing.assert_frame_equal(ours, expected, rtol=1e-6, atol=0)

    assert list(tables["sublexical"])[:4] == ["modality", "ngram", "p_h", "rating"]
    p_h = tables["sublexical"].set_index(["modality", "ngram"])["p_h"].round(3)
    assert (p_h["auditory", "in"], p_h["auditory", "er"]) == (0.565, 0.547)
    assert (p_h["interoceptive", "ni"], p_h["interoceptive", "tion"]) == (0.579, 0.538)

    words = tables["correlations"].set_index("modality")
    significant = {"interoceptive", "auditory", "torso", "visual", "gustatory"}
    assert set(words.index[words["p"] < 0.05]) == significant | {"hand_arm"}
    assert set(words.index[words["p_holm"] < 0.05]) == significant
    assert "rose with predicted rating in 5 of 11 modalities" in html
    partial = words.loc[["interoceptive", "auditory", "visual"], "r_partial"]
    assert partial.round(3).tolist() == [0.492, 0.697, 0.659]

    def counts(table):
        rows = table.set_index("modality").loc[["interoceptive", "auditory"]]
        return rows[["found", "kept", "r"]].round(3).to_numpy().tolist()

    assert counts(tables["sublexical_correlations"]) == [[30, 24, 0.371], [26, 15, 0.094]]
    four = sublexical(tables["selection_rates"], ngram_table(study.stimuli), 4).correlations
    assert counts(four) == [[19, 17, 0.545], [13, 7, 0.266]]
    assert four.set_index("modality").at["interoceptive", "p_permutation"] > 0.05

    figures = {path.name for path in (tmp_path / "figures").iterdir()}
    assert {f"words_{m}.{kind}" for m in words.index for kind in ("svg", "pdf")} <= figures
    assert "Wuggy" not in html and "consented online" not in html  # the files do not say so
    assert words["ceiling"].mean() == pytest.approx(0.94, abs=0.01)
