import pytest
from hypothesis import given
from hypothesis import settings as limited
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from predictor.sense.errors import SenseError
from predictor.sense.selection.balance import failures
from predictor.sense.selection.design import design_stimuli
from predictor.sense.selection.eligible import Eligible
from predictor.sense.selection.settings import Settings
from predictor.sense.selection.veto import changes, replace_matched, replace_word
from tests.predictor.sense.selection.pools import assert_matched, make_pool


@limited(max_examples=8)
@given(st.lists(st.integers(0, 83), min_size=3, max_size=3))
def test_any_run_of_vetoes_keeps_every_constraint(pool, design, places):
    vetoed = []
    for place in places:
        word = design.word[place]
        changed = replace_word(design, word, pool, vetoed=vetoed)
        if not changed.drop(place).equals(design.drop(place)):
            sides = Eligible(pool, "matched").for_modality(design.modality[place])
            with pytest.raises(SenseError, match="No word in the pool can replace"):
                replace_matched(design, place, sides[design.role[place] != "target"], vetoed)
        vetoed.append(word)
        came = set(changed.word) - set(design.word)
        assert min(Levenshtein.distance(new, old) for new in came for old in vetoed) > 2
        design = changed
    assert_matched(design, pool, Settings())


@pytest.mark.parametrize("place", [0, 5])
def test_the_replacement_is_the_best_word_that_fits(pool, design, place):
    word, rows = design.word[place], design[:28].copy()
    side = Eligible(pool, "matched").for_modality("auditory")[design.role[place] != "target"]
    for _, candidate in side.sort_values("merit", ascending=False).iterrows():
        if (
            candidate.word not in set(design.word)
            and Levenshtein.distance(candidate.word, word) > 2
        ):
            rows.loc[place, candidate.index[:-1]] = candidate[:-1]
            if not failures(rows):
                break
    assert replace_word(design, word, pool).word[place] == candidate.word


def test_when_no_one_word_fits_another_changes_too():
    pool, settings = make_pool(400), Settings("matched", ["haptic"], 2, 2, 3)
    design = design_stimuli(pool, settings)
    sides = Eligible(pool, "matched").for_modality("haptic")
    for place in design.index:
        try:
            replace_matched(design, place, sides[design.role[place] != "target"])
        except SenseError as error:
            assert "over the limit of" in str(error)
            break
    changed = replace_word(design, design.word[place], pool)
    assert_matched(changed, pool, settings)
    assert changed[["question", "role"]].equals(design[["question", "role"]])
    gone = [change["word"] for change in changes(design, changed)]
    assert len(gone) == 2 and design.word[place] in gone


def test_a_word_that_is_not_there_or_cannot_be_replaced(pool, design):
    with pytest.raises(SenseError, match="'nothing' is not one of this study's words"):
        replace_word(design, "nothing", pool)
    with pytest.raises(SenseError, match="no word left"):
        replace_word(design, design.word[0], pool, vetoed=list(pool.table.word))


def test_under_the_papers_rule_a_word_goes_from_every_place_it_holds(pool):
    settings = Settings(preset="paper")
    design = design_stimuli(pool, settings)
    word = design.word[0]
    design.loc[31, "word"] = word
    changed = replace_word(design, word, pool, settings)
    ranking = pool.table.sort_values("auditory", ascending=False).word[12:]
    assert changed.word[0] == next(w for w in ranking if Levenshtein.distance(w, word) > 2)
    assert list(changed.index[changed.word != design.word]) == [0, 31]
    assert changed.rating[31] < 0.5 < changed.other_rating[31]


@pytest.mark.parametrize("preset", ["matched", "paper"])
def test_an_earlier_studys_words_and_their_twins_stay_out_even_after_a_veto(pool, preset):
    settings = Settings(preset, ["haptic"])
    earlier = design_stimuli(pool, settings).word.tolist()
    design = design_stimuli(pool, settings, excluded=earlier)
    design = replace_word(design, design.word[0], pool, settings, excluded=earlier)
    assert min(Levenshtein.distance(new, old) for new in design.word for old in earlier) > 2
    with pytest.raises(SenseError, match="Every word of the pool is excluded"):
        design_stimuli(pool, settings, excluded=pool.table.word.tolist())
