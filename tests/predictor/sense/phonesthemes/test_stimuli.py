import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from predictor.sense.errors import SenseError
from predictor.sense.phonesthemes.search import hypotheses_within
from predictor.sense.phonesthemes.stimuli import draw_from, replace_form_word
from predictor.sense.pools.pool import Pool
from predictor.sense.selection.balance import failures
from predictor.sense.selection.settings import Settings
from predictor.sense.words.languages import ENGLISH
from tests.predictor.sense.phonesthemes.made_up import ONSETS, RIMES

DIMENSIONS = ["visual", "hand_arm"]
SETTINGS = Settings(questions=3)


@pytest.fixture(scope="module")
def pool():
    pick, rng = random.Random(0).choice, np.random.default_rng(0)
    middles = [v + c + e for v in "aeiou" for c in "bdgkmnptvz" for e in ("", "l", "r")]
    words = sorted({pick(ONSETS) + pick(middles) + pick(RIMES) for _ in range(2000)})
    table = pd.DataFrame({"word": words, "seed_word": words})
    table[["old20", "bigram", *DIMENSIONS]] = rng.random((len(words), 4))
    giveaways = pd.DataFrame(rng.random((len(words), 2)) < 0.2, columns=DIMENSIONS)
    return Pool(table, giveaways, sampled=rng.random(len(words)) < 0.9)


def drawn(pool, *written, settings=SETTINGS):
    return draw_from(pool, hypotheses_within(written, DIMENSIONS, ENGLISH), settings)


def test_targets_alone_carry_their_form_and_every_match_holds(pool):
    design = drawn(pool, "Hand/arm:wr-", "hand_arm:-ash", "visual:/ɡl-/", "visual:/-ʌmp/")

    patterns = {"wr-": "^wr", "-ash": "ash$", "/ɡl-/": "^gl", "/-ʌmp/": "ump$"}
    for form, words in design.groupby("form"):
        carries = words["word"].str.contains(patterns[form])
        assert carries.tolist() == (words["role"] == "target").tolist()
        assert (len(words), failures(words)) == (21, [])
    assert not design.query("role == 'distractor'")["word"].str.contains("^wr|^gl|ash$").any()
    assert design["word"].is_unique
    chosen = pool.table["word"].isin(design["word"])
    assert pool.sampled[chosen].all()
    assert not pool.giveaways[chosen].any(axis=None)


def test_the_ratings_choose_no_word(pool):
    mirrored = replace(pool, table=pool.table.assign(hand_arm=1 - pool.table["hand_arm"]))

    design, other = (drawn(each, "hand_arm:wr-").sort_values("word") for each in (pool, mirrored))

    assert design["word"].tolist() == other["word"].tolist()
    assert design["rating"].tolist() == pytest.approx((1 - other["rating"]).tolist())


@pytest.mark.parametrize("role", ["target", "distractor"])
def test_a_veto_keeps_the_form_and_the_match(pool, role):
    design = drawn(pool, "hand_arm:wr-")
    place = design.index[design["role"] == role][0]

    changed = replace_form_word(design, design.at[place, "word"], pool, SETTINGS)

    assert design.index[changed["word"] != design["word"]].tolist() == [place]
    assert changed.at[place, "word"].startswith("wr") == (role == "target")
    assert failures(changed) == []


def test_a_veto_that_no_one_word_can_answer_matches_that_form_again(pool):
    design = drawn(pool, "hand_arm:wr-", "hand_arm:-ash")
    design.loc[0:2, "old20"] += 5  # a new word would have to make up for two that stay
    other = design["form"] == "-ash"

    changed = replace_form_word(design, design.at[0, "word"], pool, SETTINGS)

    assert changed[other].equals(design[other])
    own = changed[~other]
    assert failures(own) == []
    assert own["word"].str.startswith("wr").tolist() == (own["role"] == "target").tolist()


def test_a_form_that_is_itself_a_giveaway_can_still_be_tested(pool):
    flagged = pool.giveaways.assign(visual=pool.table["word"].str.endswith("ash"))

    assert len(drawn(replace(pool, giveaways=flagged), "visual:-ash")) == 21


def test_too_few_words_with_the_form_is_said(pool):
    with pytest.raises(SenseError, match="thr- for visual needs 9 targets, but only 0"):
        drawn(pool, "visual:thr-")
