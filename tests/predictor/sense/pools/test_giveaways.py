import pandas as pd

from predictor.sense.pools.giveaways import Familiar
from predictor.sense.words.languages import ENGLISH
from tests.predictor.toy import toy_words


def test_a_clue_is_a_familiar_word_whole_clipped_or_misspelled():
    words = ["foot", "taste", "smell", "whisper", "at", "cushion", "sneeze", "coffee", "stampede"]
    words += ["radio", "squeak"]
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
        "dompede": {"stampede"},
        "bigladio": {"radio"},
        "bladiomp": set(),
        "skweekmast": {"squeak"},
        "blatop": set(),
    }
    nonces = list(expected)
    clues = Familiar(words, ENGLISH, ["any"]).clues(nonces)
    assert {n: {words[real] for at, real in clues.T if nonces[at] == n} for n in nonces} == expected


def test_a_giveaway_recalls_a_word_that_is_high_for_its_modality():
    ratings = dict.fromkeys(toy_words(20), (0.1, 0.6))
    ratings |= {"foot": (0.4, 0.64), "lamp": (0.12, 0.66), "fool": (0.1, 0.2), "out": (0.1, 0.2)}
    familiar = Familiar(list(ratings), ENGLISH, ["foot_leg", "visual"])
    nonces = ["skagfoot", "lampick", "foolank", "foolout"]
    clues = familiar.clues(nonces)
    familiar.learn(clues, lambda words: [ratings[word] for word in words])
    marks = familiar.marks(clues, nonces)
    assert marks.tolist() == [[True, False], [False, True], [False, False], [True, True]]
    evidence = ["foot/leg (“foot”)", "visual (“lamp”)", "", "every modality (“fool + out”)"]
    assert familiar.evidence(clues, nonces) == evidence


def test_peoples_ratings_catch_a_giveaway_that_the_model_misses():
    words, nonces = [*toy_words(20), "sat"], ["pedsates", "zzzz"]
    norms = pd.DataFrame({"foot_leg": [0.1] * 20 + [0.7]}, words)
    for given_norms, expected in [(None, False), (norms, True)]:
        familiar = Familiar(words, ENGLISH, ["foot_leg", "visual"], given_norms)
        clues = familiar.embedded(nonces)
        familiar.learn(clues, lambda some: [(0.1, 0.1)] * len(some))
        assert familiar.marks(clues, nonces).tolist() == [[expected, False], [False, False]]
