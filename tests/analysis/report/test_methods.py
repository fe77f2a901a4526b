import re

import pytest

from analysis.report.background import summarised
from analysis.report.materials import materials
from harness.media import make_shapes_study
from harness.studies import make_design, make_study
from predictor.sense.models.store import MODELS
from predictor.sense.selection.constraints import PRESETS
from tests.analysis.helpers import add_person, analyze, manuscript
from tests.helpers import run


def test_the_methods_say_what_the_provenance_records():
    pool = {
        "model": "nonces",
        "model_fingerprint": MODELS.read("nonces")["fingerprint"],
        "generator": {"per_seed": 7, "seeds": 1200, "seed": 4},
        "lexicon": {"name": "mine.txt"},
        "real_words": [{"name": "real.txt"}],
        "funnel": {"candidates": 8000, "removed": {"one edit": 2500, "offensive": 9}},
    }
    matched = {"preset": "matched", "seed": 5, "constraints": PRESETS["matched"], "pool": pool}
    text = " ".join(materials(matched | {"vetoes": [{"word": "x"}]}, make_design()))
    for fact in (
        "308 distinct nonce words in 44 questions",
        "up to 7 for each of 1,200 seed words (lexicon: mine.txt; random seed 4)",
        "Of 8,000 candidates, 5,491 remained",
        "Lancaster Sensorimotor Norms (Lynott et al., 2020)",
        "at most 0.3 letters",
        "On review, 1 word",
    ):
        assert fact in text

    assert "word-like" not in text and "resembled" not in text and "later build" not in text

    later = pool | {
        "created": "2030-01-02T03:04",
        "wordlike": {"min_letters": 5, "max_letters": 10, "floor": 0.1},
        "funnel": {"candidates": 8000, "removed": {"one edit": 2500, "length": 500}},
        "measures": ["old20", "bigram", "wordlikeness"],
        "resemblance_limit": 12,
        "screened": True,
        "screened_for": "first",
    }
    vetoed = matched | {"vetoes": [{"word": "x"}], "veto_pool": later}
    assert " ".join(materials(vetoed, make_design())).startswith(
        f"{text} The new words came from a later build of the pool (2030-01-02)"
    )
    text = " ".join(materials(matched | {"pool": later, "excluded": ["a", "b"]}, make_design()))
    for fact in (
        "Of 8,000 candidates, 5,500 remained",
        "Of those, 5,000 were word-like: they had 5 to 10 letters",
        "in bigram frequency and in word-likeness",
        "held or closely resembled",
        "their first four letters or any five in a row",
        "promising for the model “first”",
        "The 2 words of earlier studies",
    ):
        assert fact in text

    other_model = {"pool": pool | {"model_fingerprint": "gone"}}
    paper = matched | {"preset": "paper", "constraints": PRESETS["paper"]} | other_model
    text = " ".join(materials(paper, make_design()))
    assert "all above .5" in text
    assert "Lancaster" not in text and "OLD20" not in text


@pytest.mark.parametrize("preset", ["matched", "paper"])
def test_distractors_are_high_on_another_dimension_only_if_there_is_one(preset):
    pool = {"model": "own", "model_fingerprint": "gone"}
    record = {"preset": preset, "seed": 1, "constraints": PRESETS[preset], "pool": pool}
    design = make_design(["size"])

    assert "another" not in " ".join(materials(record, design))
    assert "on another" in " ".join(materials(record, design.assign(other_modality="weight")))


def test_hand_picked_words_are_credited_to_nobody_else(db, tmp_path):
    (items := tmp_path / "items.txt").write_text("\n".join(make_design()["word"][:12]))
    run(
        *("compose", "mine", "--items", items, "--task", "best-worst", "--rounds", "3"),
        *("--ask", "size=Which is big?", "AoA=Which is early", "--labels", "size=big | small"),
    )
    html, _ = analyze("mine", tmp_path / "out")

    assert not re.search("the model|computer|Wuggy|nonce|target|rating|modalit", html, re.I)
    text = manuscript(tmp_path / "out")
    for fact in (
        "12 distinct items in 18 questions on 2 dimensions (size and AoA)",
        "The researchers supplied the items. They were dealt into sets of 4",
        "each stood in 3 sets",
        "mark the best and the worst of 4 items",
        "for size was “Which is big?”, with the labels “big” and “small”.",
        "for AoA was “Which is early.”",
    ):
        assert fact in text


def test_sounds_pictures_and_cues_are_described(db, own_home, tmp_path):
    add_person(make_shapes_study(tmp_path), picks=1)
    _, tables = analyze("shapes", tmp_path / "out")

    text = manuscript(tmp_path / "out")
    assert "2 cues (“bouba” and “kiki”)" in text and "2 had a recording" in text
    assert "passed a sound check" in text and "choose 1 of 2 items" in text
    assert tables["item_scores"]["cue"].tolist() == ["bouba", "bouba", "kiki", "kiki"]


def test_the_background_is_summarised_and_identifies_nobody(db, tmp_path):
    asked = "Hand? | left | right\nAge?\nAnything else?\nUnanswered?"
    study = make_study(design=make_design(["size"]).assign(rating=None), background_questions=asked)
    for age in (20, 21, 22, 23, 87):
        given = {"Hand?": "left", "Age?": str(age), "Anything else?": f"I am Jo{age}"}
        add_person(study, background=given)
    add_person(study, background={"Hand?": "right"}, excluded_reason="A friend")
    html, _ = analyze(study.slug, tmp_path)

    text = manuscript(tmp_path)
    assert "“Hand?” was answered by 5 people: left (5) and right (0)." in text
    assert "“Age?” was answered by 5 people: M = 34.6, SD = 29.3, Mdn = 22.0." in text
    assert "“Anything else?” was answered by 5 people." in text
    assert "I am Jo" not in html + text and "Unanswered?" not in html


@pytest.mark.parametrize(
    "answers", [["19", "44"], [f"0770090{n}" for n in range(9)], ["Faroese"] * 4 + ["Manx"]]
)
def test_rare_answers_and_long_numbers_are_only_counted(answers):
    assert summarised("Q", answers, []).sentence.endswith(f"by {len(answers)} people.")
