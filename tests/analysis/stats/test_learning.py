from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from analysis.stats import compare_models, learn
from analysis.stats.learning.judged import judged_words
from analysis.stats.learning.summary import improved
from harness.tastes import answers, by_whim, standard
from predictor.sense import SenseError, compose_design, load_model, train
from predictor.sense.learning.shrinking import shrunk
from predictor.sense.learning.teaching import teach
from tests.predictor.toy import toy_words

WORDS, FRESH = np.split(np.array(toy_words(400, seed=5), object), [200])


def taste(model, words, dimension):
    """People find "z" loud, which the toy model does not know, and "o" round."""
    if dimension == "round":
        return standard([word.count("o") for word in words])
    known = standard(model.rate(list(words))[:, 0])
    return 0.6 * known + 0.8 * standard([word.count("z") for word in words])


def study(model, task="best-worst", dimension="loud", words=WORDS, people=30, appeal=None):
    design = compose_design(list(words), task, {dimension: "Which?"}, seed=0)
    appeal = taste(model, words, dimension) if appeal is None else appeal
    said = answers(design, pd.DataFrame({dimension: appeal}, words), people, 40)
    return replace(said, simulated=False)


def r(one, other):
    return np.corrcoef(one, other)[0, 1]


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_every_task_teaches_a_taste_that_holds_for_new_words(model, task):
    learned = learn("next", study(model, task), model)

    before, after = model.rate(FRESH), load_model("next").rate(FRESH)
    truth = taste(model, FRESH, "loud")
    assert r(before[:, 0], truth) < 0.7 and r(after[:, 0], truth) > 0.95
    assert after[:, 1] == pytest.approx(before[:, 1], abs=1e-6)
    assert after[:, 0].mean() == pytest.approx(before[:, 0].mean(), abs=0.02)
    overall = learned.agreement.iloc[-1]
    assert learned.agreement["dimension"].tolist() == ["loud", "all"]
    assert overall["r_before"] < overall["ci_low"] < overall["r_after"] < overall["ceiling"] + 0.05
    assert learned.curve["words"].tolist() == [22, 45, 90, 180]
    assert learned.curve["r_after"].iloc[-1] == overall["r_after"]


def test_a_model_with_weighted_heads_learns_and_keeps_its_weights(own_home, tmp_path, monkeypatch):
    monkeypatch.setattr("predictor.sense.models.network.MIN_STEPS", 20)
    words, vectors = [*WORDS, *FRESH], np.random.default_rng(0).normal(size=(400, 3))
    pd.DataFrame(vectors, words).to_csv(tmp_path / "vectors.txt", sep=" ", header=False)
    norms = pd.DataFrame(np.tanh(vectors[:, :2]), pd.Index(words, name="word"), ["loud", "soft"])
    norms.loc[FRESH].to_csv(tmp_path / "norms.csv")
    base = train("nonces", tmp_path / "norms.csv", vectors=tmp_path / "vectors.txt")

    before, after = base.rate(FRESH), learn("next", study(base), base).model.rate(FRESH)
    assert r(after[:, 0], taste(base, FRESH, "loud")) > 0.9
    assert after[:, 1] == pytest.approx(before[:, 1], abs=1e-6)


def test_a_new_dimension_is_learned_and_the_next_lesson_keeps_it(model):
    first = learn("round", study(model, "scale", "round"), model)
    second = learn("both", study(model, words=FRESH), "round").model

    assert first.agreement["r_before"].isna().all()
    assert second.dimensions == ("loud", "soft", "round")
    assert r(second.rate(FRESH)[:, 2], taste(model, FRESH, "round")) > 0.95
    assert r(second.rate(WORDS)[:, 0], taste(model, WORDS, "loud")) > 0.95
    assert r(second.screen(FRESH)[:, 2], second.rate(FRESH)[:, 2]) > 0.9
    assert second.taught_by([WORDS[0].upper(), FRESH[0], "other"]).tolist() == [True, True, False]


def test_studies_of_different_tasks_teach_one_dimension_whatever_its_capitals(model):
    rated = study(model, "scale", "Loud", WORDS[:100])
    learned = learn("next", {"a": rated, "b": study(model, "choose", words=WORDS[100:])}, model)
    assert learned.agreement.set_index("dimension")["items"].to_dict() == {"loud": 200, "all": 200}


def test_answers_that_spelling_cannot_explain_teach_nothing(model):
    found, likeness = 0, []
    for run in range(20):
        said = study(model, words=WORDS[:80], appeal=by_whim(WORDS[:80], run), people=8)
        taught = teach(model, judged_words(said))
        found += improved(taught.agreement.iloc[-1])
        likeness.append(r(taught.lesson.apply(model.read(FRESH))[:, 0], model.rate(FRESH)[:, 0]))
    assert found <= 1 and np.median(likeness) > 0.9
    assert "found nothing beyond chance" in learn("noise", said, model).findings[1]


def test_choices_compare_words_only_within_their_question(model):
    """All of one question's words have "o", so the answers cannot tell whether "o" is loud."""
    words = sorted(WORDS, key=lambda word: word.count("o"))
    design = pd.DataFrame({"question": np.arange(200) // 4, "modality": "loud", "word": words})
    design = design.assign(picks=np.where(design["question"] < 25, 1, 3))
    said = answers(design, pd.DataFrame({"loud": taste(model, WORDS, "loud")}, WORDS), 60, 50)

    judged = judged_words(said)
    after = teach(model, judged).lesson.apply(model.read(FRESH))[:, 0]

    assert judged["group"].nunique() == 50
    assert r(after, taste(model, FRESH, "loud")) > 0.9


def test_words_with_vowel_signs_teach_but_codes_and_names_of_files_do_not():
    written = ["किताब", "पानी", "น้ำ", "கடல்", "ice cream", "o’clock"]
    words = [*written, "stim01", "bouba.wav", "42", "'"]
    design = compose_design(words, "scale", {"loud": "How loud?"}, seed=0)
    said = answers(design, pd.DataFrame({"loud": standard(range(10))}, words), 10, 10)
    assert sorted(judged_words(said)["word"]) == sorted(written)


def test_the_words_that_taught_a_model_never_test_it(model):
    said = study(model)
    learn("next", said, model)
    with pytest.raises(SenseError, match="has learned from this study's words"):
        compare_models(said, ["next"])
    with pytest.raises(SenseError, match="already learned from the words of a study"):
        learn("again", said, "next")
    assert compare_models(study(model, words=[*WORDS[:20], *FRESH[:60]]), ["next"]).left_out >= 20


def test_simulated_answers_teach_only_a_model_that_says_so(model):
    made_up = replace(study(model), simulated=True)
    with pytest.raises(SenseError, match="Call it simulated-next"):
        learn("next", made_up, model)
    with pytest.raises(SenseError, match="both simulated and real"):
        learn("simulated-next", {"a": made_up, "b": study(model)}, model)
    assert learn("simulated-next", made_up, model).findings[0].startswith("Simulated data.")
    with pytest.raises(SenseError, match="both simulated and real"):
        learn("simulated-later", study(model, words=FRESH), "simulated-next")


@pytest.mark.parametrize(
    ("words", "message"),
    [([f"clip{n}" for n in range(40)], "nothing to learn from"), (WORDS[:12], "from 20 to")],
)
def test_too_few_written_words_are_refused(model, words, message):
    with pytest.raises(SenseError, match=message):
        learn("next", study(model, words=words, appeal=by_whim(words, 0)), model)


@given(st.integers(3, 40), st.integers(1, 40), st.integers(0, 999))
def test_shrunk_slopes_are_no_longer_than_unshrunk_ones_whatever_the_shape(rows, columns, seed):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(rows, columns)), rng.normal(size=rows)
    slopes = shrunk(x, y, rows)
    plain = Ridge(1e-9, fit_intercept=False).fit(x, y).coef_
    assert np.linalg.norm(slopes) <= np.linalg.norm(plain) and slopes @ plain >= 0
    # Empty columns turn a tall table into a wide one, which is solved the other way round.
    assert shrunk(np.pad(x, [(0, 0), (0, 50)]), y, rows)[:columns] == pytest.approx(
        slopes, abs=1e-6
    )


def test_an_accent_can_be_learned_however_it_was_typed(model, monkeypatch):
    """The toy model's vectors are those of the words without their accents."""
    embed = type(model.encoder).embed
    monkeypatch.setattr(
        type(model.encoder),
        "embed",
        lambda self, words, *more: embed(self, [w.replace("ò", "o") for w in words], *more),
    )
    words = [word.replace("o", "o\u0300") if n % 2 else word for n, word in enumerate(WORDS)]
    appeal = standard([word.count("\u0300") for word in words])
    learned = learn("next", study(model, "scale", "grave", words, appeal=appeal), model).model

    plain = [word for word in FRESH if "o" in word]
    accented = [word.replace("o", "ò").upper() for word in plain]
    assert (learned.rate(accented)[:, -1] > learned.rate(plain)[:, -1] + 0.1).all()


def test_a_notebook_says_which_language_a_multilingual_model_learns(model):
    with pytest.raises(SenseError, match="Which are these words in"):
        learn("next", study(model), "multilingual")
    with pytest.raises(SenseError, match="rates English words, and these are German"):
        learn("next", study(model), model, language="de")
    with pytest.raises(SenseError, match="rates English words, and these are German"):
        compare_models(study(model), ["toy"], language="German")
