import pandas as pd
import pingouin
import pytest

from predictor.sense.selection.balance import balance_table
from tests.predictor.sense.selection.pools import split


def test_the_standardised_difference_is_cohens_d(design):
    rows = design[design.modality == "haptic"]
    table = balance_table(rows).set_index("check")
    for check, column in (("OLD20", "old20"), ("Bigram frequency", "bigram")):
        targets, distractors = (rows.loc[side.index, column] for side in split(rows))
        assert table.value[check] == pytest.approx(pingouin.compute_effsize(targets, distractors))


def test_each_fault_of_a_bad_design_is_measured():
    design = pd.DataFrame(
        [
            ("Q1", "head", "blorking", "target", 0.9, "working", 3.0, False, 0.5),
            ("Q1", "head", "blarping", "target", 0.4, "working", 5.0, True, 0.5),
            ("Q1", "head", "fesk", "distractor", 0.5, "desk", 1.0, False, 0.3),
            ("Q1", "head", "drumel", "distractor", 0.1, "", 3.0, False, 0.1),
            ("Q2", "mouth", "drumel", "target", 0.9, "", 2.0, False, 0.5),
            ("Q2", "mouth", "fantik", "distractor", 0.1, "", 2.0, False, 0.0),
        ],
        columns="question modality word role rating seed_word old20 giveaway other_rank".split(),  # noqa: SIM905
    )
    table = balance_table(design)
    head = table[table.modality == "head"]
    assert not head.met.any()
    assert {row.check: (round(row.value, 3), row.where) for row in head.itertuples()} == {
        "Length": (3, ""),
        "OLD20": (1.414, ""),
        "Endings": (1, "-ing"),
        "Length in a question": (3, "Q1"),
        "Endings in a question": (1, "Q1 -ing"),
        "Near twins": (1, "blorking/blarping"),
        "Shared seeds": (1, "blorking/blarping"),
        "Rating order": (1, "fesk"),
        "High elsewhere": (1, "fesk"),
        "Giveaways": (1, "blarping"),
        "Repeats": (1, "drumel"),
    }
    assert list(table[(table.modality == "mouth") & ~table.met].check) == ["Repeats"]


def test_it_finds_the_confounds_of_the_papers_own_design(real_data):
    design = pd.read_csv(real_data / "paper_study" / "design.csv")
    table = balance_table(design).set_index(["modality", "check"])
    length = table.loc["interoceptive", "Length"]
    assert (round(length.targets, 1), round(length.distractors, 1)) == (12.2, 9.0)
    assert not table.xs("Repeats", level="check").met.any()
    assert "OLD20" not in table.index.get_level_values("check")
