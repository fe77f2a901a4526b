import numpy as np
import pandas as pd
import pytest
from rapidfuzz.distance import Indel
from wordfreq import word_frequency

from predictor.sense.pools import giveaways
from predictor.sense.pools.familiar import Familiar
from predictor.sense.pools.resemblance import neighbours, resemblance
from predictor.sense.words.languages import ENGLISH
from tests.predictor.toy import toy_words


def test_a_clue_is_a_familiar_word_whole_clipped_or_misspelled():
    words = ["foot", "taste", "smell", "whisper", "at", "cushion", "sneeze", "coffee", "stampede"]
    words += ["radio", "squeak", "ear"]
    expected = {
        "skagfooted": {"foot"},
        "untastly": {"taste"},
        "dosmelkit": {"smell"},
        "bewhispom": {"whisper"},
        "cushaldy": {"cushion"},
        "dracush": set(),
        "overneeze": {"sneeze"},
        "loffei": {"coffee"},
        "loffil": set(),
        "stompade": {"stampede"},
        "bigladio": {"radio"},
        "bladiomp": set(),
        "skweekmast": {"squeak"},
        "blatop": set(),
        "earnib": {"ear"},
        "clearnib": set(),
    }
    nonces, familiar = list(expected), Familiar(words, ENGLISH, ["any"])
    nearest = neighbours(nonces, familiar)[0].astype(int)
    clues = [find(nonces, familiar) for find in (giveaways.spelled_inside, giveaways.heard_inside)]
    pairs = np.hstack([*clues, giveaways.misprinted(nonces, familiar, nearest)]).T
    assert {n: {words[real] for at, real in pairs if nonces[at] == n} for n in nonces} == expected


def test_a_giveaway_holds_a_word_that_stands_out_on_its_modality():
    ratings = dict.fromkeys(toy_words(20), (0.1, 0.7))
    ratings |= {"foot": (0.4, 0.7), "lamp": (0.12, 0.95), "fool": (0.1, 0.7), "out": (0.1, 0.7)}
    familiar = Familiar(list(ratings), ENGLISH, ["foot_leg", "visual"])
    nonces = ["skagfoot", "lampick", "foolank", "foolout"]
    clues = giveaways.spelled_inside(nonces, familiar)
    familiar.learn(clues[1], lambda words: [ratings[word] for word in words])
    marks = giveaways.plain_marks(clues, nonces, familiar)
    assert marks.tolist() == [[True, False], [False, True], [False, False], [True, True]]
    evidence = ["foot/leg (“foot”)", "visual (“lamp”)", "", "every modality (“fool + out”)"]
    assert giveaways.evidence(clues, nonces, familiar, np.full((4, 2), "", object)) == evidence


def test_peoples_ratings_come_first_and_serve_a_words_inflections():
    words = ["kick", "kicking", "lamp", "table"]
    norms = pd.DataFrame({"foot_leg": [0.9, 0.1]}, ["kick", "table"])
    familiar = Familiar(words, ENGLISH, ["foot_leg"], norms)
    familiar.learn(np.array([1]), pytest.fail)
    familiar.learn(np.array([2]), lambda some: [[word == "lamp"] for word in some])
    assert familiar.z[:, 0] == pytest.approx([1, 1, 3**0.5, -1])


def test_the_model_fills_only_the_gaps_in_peoples_ratings():
    norms = pd.DataFrame({"a": [0.9, 0.1, None], "b": [None, 0.2, 0.8]}, ["kick", "lamp", "table"])
    familiar = Familiar(list(norms.index), ENGLISH, ["a", "b"], norms)
    familiar.learn(np.arange(3), lambda some: [[word == "kick"] * 2 for word in some])
    assert familiar.z == pytest.approx(np.array([[1, 2**0.5], [-1, -1], [-(0.5**0.5), 1]]))


def test_resemblance_follows_its_formula_and_names_the_word():
    norms = pd.DataFrame(
        {"smell": [0.9, 0.1, 0.2, 0.1, 0.6], "flat": 0.5},
        ["nostrils", "pupils", "april", "table", "rose"],
    )
    familiar = Familiar(list(norms.index), ENGLISH, list(norms.columns), norms)
    nonces = ["nusprils", "rosk", "tabbler"]
    measures, recalls = resemblance(neighbours(nonces, familiar), familiar)
    z = ((norms.smell - norms.smell.mean()) / norms.smell.std(ddof=0)).clip(lower=0)
    zipf = np.log10([word_frequency(word, "en") for word in norms.index]) + 9
    for nonce, measure in zip(nonces[:2], measures[:, 0], strict=False):
        alike = np.array([Indel.normalized_similarity(nonce, word) for word in norms.index])
        weights = np.exp(alike / 0.03 + zipf / 2)
        exact = np.log(weights @ z**4) - 0.7 * np.log(weights.sum())
        assert measure == pytest.approx(exact, abs=0.06)
    assert recalls[:2].tolist() == [["nostrils", ""], ["rose", ""]]
    assert measures[0, 0] > measures[1, 0] > measures[2, 0] and np.isfinite(measures).all()
