"""A design of any task comes back from the database as it went in."""

import numpy as np
import pandas as pd
import pytest

from predictor.sense.questions import BEST_WORST, CHOOSE, Scale
from predictor.stimuli import asked_in, copy_stimuli, design_table, store_stimuli

pytestmark = pytest.mark.django_db


def design(questions, words, **columns):
    base = {"question": questions, "modality": "round", "prompt": "Which?", "word": words}
    return pd.DataFrame(base | {"role": "", "rating": np.nan} | columns)


DESIGNS = {
    Scale(-3, 3): design(
        ["Q1", "Q2"],
        ["bouba", "NA"],
        task="scale",
        scale_low=-3,
        scale_high=3,
        labels="spiky | round",
        sound=["b.wav", ""],
        voicing=["voiced", None],
        pitch=[np.nan, 1.5],
    ),
    BEST_WORST: design([*"AAABBB"], [*"abcabd"], task="best-worst", turn=[1, 1, 1, 2, 2, 2]),
    CHOOSE: design(
        [*"AAABBB"],
        [*"abcabc"],
        picks=2,
        cue=["bouba"] * 3 + ["kiki"] * 3,
        picture=["a.png", "b.png", "c.png"] * 2,
        cue_sound=["b.wav"] * 3 + ["k.wav"] * 3,
    ),
}


@pytest.mark.parametrize("task", DESIGNS, ids=str)
def test_a_design_and_its_copy_come_back_whole(task):
    stimuli = store_stimuli(DESIGNS[task], None, {})
    for each in (stimuli, copy_stimuli(stimuli)):
        each.refresh_from_db()
        assert each.task == task
        pd.testing.assert_frame_equal(design_table(each, details=True), DESIGNS[task])


def test_a_variable_is_stored_once_for_each_item():
    stimuli = store_stimuli(DESIGNS[BEST_WORST].assign(size=[1, 2, 3, 1, 2, 4]), None, {})
    assert dict(stimuli.items.values_list("word", "variables")) == {
        word: {"size": size} for size, word in enumerate("abcd", 1)
    }


def test_a_question_is_asked_with_its_cue_and_labels():
    heard, _ = asked_in(store_stimuli(DESIGNS[CHOOSE], None, {})).values()
    rated, _ = asked_in(store_stimuli(DESIGNS[Scale(-3, 3)], None, {})).values()
    assert (heard.cue, heard.picks, heard.words) == ("bouba", 2, ("a", "b", "c"))
    assert (rated.labels, rated.words) == (("spiky", "round"), ("bouba",))
