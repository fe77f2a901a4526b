"""A few quick cells. `python -m benchmarks.effects` has them all, with more studies."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.stats.effects import controls, effects
from harness.judging import answered, dealt_design, null_ps


@pytest.mark.parametrize(
    ("task", "people", "items", "sd", "rounds"),
    [
        ("choose", 40, 48, 1, 1),
        ("choose", 20, 8, 0, 6),
        ("best-worst", 20, 8, 1, 1),
        ("scale", 20, 8, 0, 1),
    ],
)
def test_p_values_are_even(task, people, items, sd, rounds):
    p = null_ps(task, people, items, sd, 100, rounds=rounds)
    assert np.mean(p < 0.05) <= 0.1
    assert 0.14 <= np.mean(p < 0.25) <= 0.36


def test_a_lone_target_is_not_taken_for_a_dislike():
    """A logistic model rejected every one of these."""
    assert np.mean(null_ps("choose", 300, 24, 0, 40, size=6, pages=1, targets=1) < 0.05) <= 0.15


@given(
    st.sampled_from([("choose", 2), ("choose", 3), ("best-worst", 3), ("scale", 1)]),
    st.sampled_from([6, 12, 18]),
    st.integers(1, 3),
    st.integers(1, 12),
    st.integers(1, 6),
    st.sampled_from([0, 2, 1000]),
    st.lists(st.sampled_from(["rating", "role", "kind", "gappy"]), max_size=3),
)
def test_any_study_has_a_test_or_says_why_not(shape, items, rounds, people, pages, pull, names):
    design = dealt_design(shape[0], items, shape[1], rounds)
    item = design["word"].str.strip("w").astype(int)
    design = design.assign(kind=(item % 3).map("abc".__getitem__), gappy=item.where(item % 4 > 1))
    responses = answered(design, people, pages, pull * design["rating"])
    table = effects(responses, names)
    found = controls(responses, names, table)
    for each in table, found.held, found.within_roles:
        assert (each["p"].between(0, 1) | (each["p"].isna() & (each["note"] != ""))).all()
        assert not (each["ci_low"] >= each["ci_high"]).any()
