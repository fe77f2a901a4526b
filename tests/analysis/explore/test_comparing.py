import io

import pandas as pd
import pytest
from django.core.management import CommandError

from analysis.stats.comparison.scores import OWN
from harness.studies import make_study
from tests.helpers import run


@pytest.mark.django_db
def test_a_study_without_people_cannot_be_compared():
    make_study()
    with pytest.raises(CommandError, match="takes two people who finished, and trial has 0"):
        run("compare", "trial")


@pytest.mark.django_db
def test_nonces_predicts_the_papers_people_better_than_the_authors_model(
    real_data, encoders, tmp_path
):
    files = real_data / "paper_study"
    run(
        *("import_study", "paper", "--design", files / "design.csv"),
        *("--responses", files / "responses.csv"),
    )

    out = run("compare", "paper", "--out", tmp_path).out

    table = pd.read_csv(io.StringIO(out)).set_index("model")
    assert table.index.tolist() == ["nonces", OWN]
    assert table.loc[OWN, ["mean_r", "significant"]].tolist() == pytest.approx([0.371, 6], abs=5e-4)
    assert table.at["nonces", "mean_r"] >= 0.5
    assert table.at["nonces", "significant"] >= 9
    assert table.at["nonces", "ceiling"] == pytest.approx(0.94, abs=0.01)
    assert pd.read_csv(tmp_path / "differences.csv").at[0, "ci_low"] > 0
