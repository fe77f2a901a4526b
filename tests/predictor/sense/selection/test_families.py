from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np

from predictor.sense.selection.balance import balance_table
from predictor.sense.selection.design import design_stimuli
from predictor.sense.selection.settings import Settings
from predictor.sense.selection.supply import supply
from predictor.sense.selection.veto import replace_word
from tests.predictor.sense.selection.pools import assert_matched, measured, related, split

ONE = Settings(modalities=["auditory"])


def kin(design):
    return [pair for pair in combinations(design.word, 2) if related(*pair)]


def test_a_modality_has_no_families_even_after_a_veto(pool):
    unmeasured = design_stimuli(pool, ONE)
    assert kin(unmeasured) and balance_table(unmeasured).met.all()
    table = balance_table(unmeasured.assign(wordlikeness=0.5))
    assert table.check[~table.met].tolist() == ["Families"]

    design = design_stimuli(pool := measured(pool), ONE)
    for place in range(3):
        design = replace_word(design, design.word[place], pool)
    assert not kin(design)
    assert_matched(design, pool, ONE)
    facts = pool.on("auditory").set_index("word")[["wordlikeness", "resemblance", "recalls"]]
    assert design.set_index("word")[facts.columns].equals(facts.loc[design.word])


def test_one_cue_does_not_stand_in_for_many_targets_even_after_a_veto(pool):
    pool = measured(pool)
    pool.recalls.loc[pool.table.auditory.nlargest(40).index, "auditory"] = "noise"
    design = design_stimuli(pool, ONE)
    other = design.query("role == 'target' and recalls != 'noise'").word.iloc[0]
    for each in (design, replace_word(design, other, pool)):
        assert Counter(each.query("role == 'target'").recalls)["noise"] == 2


def test_an_odd_word_is_a_last_resort(pool):
    pool = measured(pool)
    best = split(design_stimuli(pool, ONE))[0]
    pool.table.loc[pool.table.word.isin(best), "wordlikeness"] = 0.09
    assert set(best).isdisjoint(design_stimuli(pool, ONE).word)


def test_supply_names_the_modality_that_a_pool_cannot_serve(pool):
    pool = measured(pool)
    questions = supply(
        replace(pool, giveaways=pool.giveaways.assign(haptic=np.arange(len(pool.table)) > 5))
    )
    assert questions["haptic"] == 0
    settings = replace(ONE, questions=questions["auditory"])
    assert settings.questions >= 4
    assert_matched(design_stimuli(pool, settings), pool, settings)
