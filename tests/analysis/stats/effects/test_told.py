import pytest

from analysis.stats.effects import model_told
from harness.judging import dealt_design


@pytest.mark.parametrize(
    ("task", "said", "unsaid"),
    [
        ("choose", ["logistic", "In a pair", "random slopes"], ["Holm", "batches"]),
        ("best-worst", ["linear", "best-minus-worst", "fixed number of picks"], ["pair"]),
        ("scale", ["linear", "random intercepts and slopes"], ["question", "picks"]),
    ],
)
def test_it_says_only_what_is_true_of_the_study(task, said, unsaid):
    text = model_told(dealt_design(task, 8))
    assert [part for part in [*said, *unsaid] if part in text] == said


def test_a_plan_names_its_predictors_in_the_future_tense():
    design = dealt_design("scale", 8, dimensions="ab").assign(Pitch=1)
    text = model_told(design, ["pitch", "length"], "will", people=2000)
    assert "The fixed effects will be Pitch and length." in text
    assert "Holm" in text
    assert "200 batches" in text
    assert " were " not in text


def test_a_study_with_nothing_to_test_has_no_model():
    assert model_told(dealt_design("scale", 8).drop(columns=["role", "rating"])) == ""
