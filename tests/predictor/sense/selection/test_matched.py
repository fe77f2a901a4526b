import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import settings as limited
from hypothesis import strategies as st

from predictor.sense.errors import SenseError
from predictor.sense.selection.balance import balance_table, failures
from predictor.sense.selection.design import design_stimuli
from predictor.sense.selection.matching import JITTER, match_questions
from predictor.sense.selection.settings import Settings
from tests.predictor.sense.selection.pools import assert_matched, make_pool, split

ONE = Settings(modalities=["auditory"])


def test_the_default_has_the_papers_shape_and_meets_every_constraint(pool, design):
    assert list(design.columns[:6]) == ["question", "modality", "prompt", "word", "role", "rating"]
    assert list(design.question.unique()[:5]) == ["Q1.1", "Q1.2", "Q1.3", "Q1.4", "Q2.1"]
    assert len(design) == 3 * 28
    assert design.prompt[0].startswith("Which 3 of")
    assert_matched(design, pool, Settings())
    assert balance_table(design).met.all()


@limited(max_examples=12)
@given(st.integers(1, 5), st.integers(1, 4), st.integers(1, 5), st.integers(0, 2**32 - 1))
def test_any_shape_meets_every_constraint(pool, questions, targets, distractors, seed):
    settings = Settings("matched", ["haptic"], questions, targets, distractors, 1, seed)
    assert_matched(design_stimuli(pool, settings), pool, settings)


def test_a_seed_repeats_and_another_gives_other_words_that_are_as_good(pool):
    pool = replace(pool, table=pool.table.round({"auditory": 1}))  # as dense as a real pool
    first, second = design_stimuli(pool, ONE), design_stimuli(pool, replace(ONE, seed=1))
    assert first.equals(design_stimuli(pool, ONE))
    assert set(first.word) != set(second.word)
    gaps = [each.groupby("role").rating.mean().diff()["target"] for each in (first, second)]
    assert gaps[0] == pytest.approx(gaps[1], abs=JITTER)


def test_a_distractor_that_gives_another_modality_away_is_a_last_resort(pool):
    distractors = split(design_stimuli(pool, ONE))[1]
    telling = pool.giveaways.copy()
    telling.loc[pool.table.word == distractors.iloc[-1], ["haptic", "foot_leg"]] = True
    again = design_stimuli(replace(pool, giveaways=telling), ONE)
    assert distractors.iloc[-1] not in set(again.word)
    everywhere = replace(pool, giveaways=telling.assign(haptic=True, foot_leg=True))
    assert_matched(design_stimuli(everywhere, ONE), everywhere, ONE)


def candidates(words, merits, rng):
    table = pd.DataFrame({"word": words, "seed_word": words, "rating": merits, "merit": merits})
    return table.assign(old20=rng.choice([1.0, 3.0], len(words)), bigram=1.0)


@pytest.mark.parametrize("seed", range(3))
def test_no_set_that_meets_the_constraints_is_better(pool, seed):
    rng = np.random.default_rng(seed)
    words = rng.choice(pool.table.word, 14, replace=False)
    targets = candidates(words[:7], 1 + rng.random(7), rng)
    distractors = candidates(words[7:], rng.random(7), rng)
    chosen = match_questions("head", targets, distractors, Settings("matched", (), 1, 2, 2, 1))

    both = pd.concat([targets.assign(role="target"), distractors.assign(role="distractor")])
    both = both.assign(question="Q1.1", modality="head")
    pairs = list(itertools.combinations(range(7), 2))
    sets = (both.iloc[[a, b, 7 + c, 7 + d]] for a, b in pairs for c, d in pairs)
    best = max(rows.rating.sum() for rows in sets if not failures(rows))
    assert chosen.rating.sum() == pytest.approx(best, abs=4 * JITTER)


def test_words_far_down_the_ranking_are_found_when_the_top_is_all_one_kind():
    pool = make_pool(3000)
    length = pool.table.word.str.len()
    noise = np.random.default_rng(0).normal(0, 1.5, len(length))
    pool.table["auditory"] = (length + 3 * pool.table.word.str.endswith("ness") + noise) / 25
    assert_matched(design_stimuli(pool, ONE), pool, ONE)


def test_a_form_may_mark_out_its_targets_but_no_other_ending_may(pool):
    words = pool.table.rename(columns={"auditory": "rating"})
    carries = words.word.str.endswith("ing")
    rows = match_questions("head", words[carries], words[~carries], Settings(), "Q7", "-ing")
    targets, distractors = split(rows)
    assert targets.str.endswith("ing").all() and not distractors.str.endswith("ing").any()
    assert set(rows.form) == {"-ing"} and rows.question[0] == "Q7.1"
    assert balance_table(rows).met.all()
    with pytest.raises(SenseError, match=r"Endings \(-ing\): .* is 1, which is 0.8 over"):
        match_questions("head", words[carries], words[~carries], Settings(), "Q7", "b-")


def test_an_impossible_match_names_the_constraint_and_the_miss(pool):
    words = pool.table.assign(old20=1.0, bigram=1.0, rating=pool.table.word.str.len())
    with pytest.raises(SenseError) as error:
        match_questions("foot_leg", words[words.rating >= 9], words[words.rating <= 7], Settings())
    assert str(error.value).startswith(
        "Foot/leg cannot be matched. Length: the difference in mean letters is 2, "
        "which is 1.7 over the limit of 0.3."
    )


def test_too_few_words_are_counted(pool):
    words = pool.table.rename(columns={"auditory": "rating"})
    with pytest.raises(
        SenseError, match="Head needs 12 targets, but only 5 words qualify: 7 too few"
    ):
        match_questions("head", words[:5], words[5:], Settings())
    siblings = words[:40].assign(seed_word=["one", "two"] * 20)
    with pytest.raises(SenseError, match=r"only 2 words have different seeds .*: 10 too few"):
        match_questions("head", siblings, words[40:], Settings())
    with pytest.raises(SenseError, match=r"needs 200 distractors, .* high on another modality"):
        design_stimuli(pool, Settings(modalities=["haptic"], questions=50))


def test_a_model_of_one_dimension_and_words_that_it_cannot_rate():
    pool = make_pool(600, dimensions=("valence",))
    pool.table.loc[::2, "valence"] = np.nan
    design = design_stimuli(pool)
    assert len(design) == 28 and design.notna().all(axis=None)
    assert balance_table(design).met.all()


def test_modalities_are_named_as_in_files_or_as_printed(pool):
    chosen = Settings(modalities=["Foot/Leg", "AUDITORY", "foot_leg"]).within(pool.dimensions)
    assert chosen.modalities == ("foot_leg", "auditory")
    with pytest.raises(SenseError, match=r"no modality 'smell'\. Choose from auditory, haptic"):
        design_stimuli(pool, Settings(modalities=["smell"]))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"preset": "best"}, "matched or paper"),
        ({"questions": 51}, "1 to 50 questions"),
        ({"targets": 0}, "at least one target"),
        ({"distractors": 18}, "at most 20 words"),
        ({"per_participant": 5}, "not 5"),
        ({"seed": -1}, "seed must be from 0"),
    ],
)
def test_senseless_settings_are_refused(values, message):
    with pytest.raises(SenseError, match=message):
        Settings(**values)
