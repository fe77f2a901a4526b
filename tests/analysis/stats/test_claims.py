"""What the sentences claim, and what they must not."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.stats.findings import exclusion_findings, findings, not_computed
from analysis.stats.findings.claims import is_claimed
from analysis.stats.findings.objections import held_findings, role_findings
from analysis.stats.results import analyze, analyze_responses
from harness.judging import answered, dealt_design

CLAIM = "rose with|fell with|was higher|was lower|differed between"


def results_of(design, people=40, predictors=(), **how):
    return analyze_responses(
        answered(design, people, **how), permutations=999, predictors=predictors
    )


@pytest.fixture(scope="module")
def strong():
    design = dealt_design("scale", 20, dimensions=["a", "b", "c", "d"])
    return results_of(design, pull=np.where(design["modality"] == "d", 0, 4) * design["rating"])


def test_claims_are_counted_and_the_rest_is_not_ruled_out(strong):
    said = findings(strong)[0]
    assert "Mean rating rose with predicted rating in 3 of 4 dimensions, after Holm’s" in said
    assert "not significantly related to predicted rating in d." in said
    assert "An undetected effect of predicted rating is not ruled out in d: the 95% CI" in said


def test_a_falling_effect_is_said_to_fall():
    design = dealt_design("choose", 24)
    rating, role, *_ = findings(results_of(design, pull=-4 * design["rating"]))
    assert rating.startswith("Selection rate fell with predicted rating, b = −")
    assert role.startswith("Selection rate was lower for targets than for distractors, b = −")


def test_people_who_differ_fool_the_permutation_test_but_not_the_findings():
    design = dealt_design("choose", 200)
    results = (results_of(design, 6, slope_sd=3, seed=seed) for seed in range(6))
    fooled = [each for each in results if each.correlations["p_permutation"].item() <= 0.001]
    assert fooled
    assert not re.search(CLAIM, findings(fooled[0])[0])


def test_a_fit_with_no_p_is_told_and_never_claimed(strong):
    failed = strong.effects.assign(p=np.nan, p_holm=np.nan, ci_high=np.nan, note="The fit failed.")
    said = " ".join(findings(replace(strong, effects=failed)))
    assert "For predicted rating, the fit failed." in said and not re.search(CLAIM, said)


def test_a_fit_that_failed_in_one_place_is_told_of_that_place_alone(strong):
    table = strong.effects[strong.effects["variable"] == "rating"].assign(note="")
    table.loc[table["dimension"] == "d", ["p", "p_holm", "ci_high"]] = np.nan
    table.loc[table["dimension"] == "d", "note"] = "The fit failed."
    said = findings(replace(strong, effects=table))[0]
    assert "For predicted rating in d, the fit failed." in said
    assert "not significantly" not in said and said.count("Holm’s p") == 3


def test_what_the_model_says_of_a_fit_stands_beside_its_claim(strong):
    notes = ["It is singular.", "It is singular. One item was left out.", "", ""]
    said = findings(replace(strong, effects=strong.effects.iloc[:4].assign(note=notes)))[0]
    assert "rose with predicted rating in 3 of 4" in said
    assert "For predicted rating in a and b, it is singular." in said
    assert "For predicted rating in b, one item was left out." in said


def test_a_claim_from_a_singular_fit_says_why_its_test_stands():
    design = dealt_design("scale", 8).assign(role="")
    long = pd.concat(
        design.assign(
            response_id=who, response=2 + 3 * (np.arange(8) < 4) + (np.arange(8) + who) % 2
        )
        for who in range(10)
    )
    results = analyze(design.assign(kind=[*"yyyyxxxx"]), long, predictors=["kind"])
    assert re.search(r"was higher.* zero\b.*singular.*simpler model", findings(results)[0])


def test_a_control_with_no_test_is_not_worded_as_no_effect(strong):
    within = strong.controls.within_roles.assign(p=np.nan, p_holm=np.nan, note="The fit failed.")
    vars(other := replace(strong))["controls"] = strong.controls._replace(within_roles=within)
    assert role_findings(other) == [
        f"Among the {role}s alone, for predicted rating, the fit failed."
        for role in ("target", "distractor")
    ]


def test_a_level_is_claimed_only_after_its_variable():
    rows = pd.DataFrame({"dimension": [*"aabb"], "term": ["v", "v[x]"] * 2, "variable": "v"})
    assert is_claimed(rows.assign(p_holm=[0.2, 0.01, 0.01, 0.01])).tolist() == [0, 0, 1, 1]


def test_a_control_matters_only_when_the_estimate_moves(strong):
    def said(**changed):
        held = strong.controls.held.assign(p_holm=0.06, **changed)
        vars(other := replace(strong))["controls"] = strong.controls._replace(held=held)
        return held_findings(other)

    assert said(moves=False) == [
        "With length held constant, the effect of predicted rating changed little in a, b and c."
    ]
    assert (
        "to 0.10 in a (no longer significant, Holm’s p = .060)" in said(moves=True, estimate=0.1)[0]
    )


def test_an_effect_that_is_only_length_goes_with_it():
    design = dealt_design("scale", 60).assign(role="")
    design["word"] = ["ab"[at % 2] * (2 + at // 2) for at in range(60)]
    length = design["word"].str.len()
    design["rating"] = length / 40 + np.random.default_rng(7).normal(0, 0.1, 60)
    (said,) = held_findings(results_of(design, pull=(length - 16) / 8))
    assert "predicted rating moved from" in said and "no longer significant" in said


def test_a_cues_variable_is_worded_as_a_shift_between_the_options():
    cues = [(f"cue{n}", "voiced" if n % 2 else "mute") for n in range(16)]
    rows = [(cue, cue, kind, shape) for cue, kind in cues for shape in ("round", "spiky")]
    design = pd.DataFrame(rows, columns=["question", "cue", "voicing", "word"])
    pull = 1.5 * ((design["voicing"] == "voiced") == (design["word"] == "round"))
    design = design.assign(modality="shape", picks=1)
    said = findings(results_of(design, predictors=["voicing"], pull=pull, along=pull))[0]
    assert said.startswith(
        "The preference for “spiky” over “round” was lower for cues whose voicing is “voiced” than"
    )


def test_a_claim_that_depends_on_the_exclusions_is_named(strong):
    table = strong.effects.iloc[:4]
    assert exclusion_findings(table, table.assign(p_holm=[0.01, 0.01, 1, 0.01])) == [
        "With the excluded people put back, the effect of predicted rating in c was no longer "
        "significant, and the effect of predicted rating in d became significant."
    ]
    assert "no effect gained or lost" in exclusion_findings(table, table)[0]
    failed = table.assign(**{p: table[p].mask(table["dimension"] == "a") for p in ("p", "p_holm")})
    assert exclusion_findings(table, failed)[0].endswith(
        "back, the effect of predicted rating in a could not be tested."
    )
    assert "significant" not in exclusion_findings(failed, table)[0]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    task=st.sampled_from(["choose", "best-worst", "scale"]),
    items=st.sampled_from([4, 8, 24]),
    people=st.sampled_from([2, 3, 25]),
    dimensions=st.sampled_from([["size"], ["visual", "head"], [*"abcd"]]),
    absent=st.sets(st.sampled_from(["rating", "role"])),
    predictors=st.sampled_from([[], ["kind"], ["kind", "length"]]),
    pull=st.sampled_from([0, 3, 50]),
)
def test_any_shape_gets_whole_sentences_that_follow_the_table(
    task, items, people, dimensions, absent, predictors, pull
):
    design = dealt_design(task, items, dimensions=dimensions)
    rating = design["rating"] - 0.5
    design = design.assign(kind=design["word"].str[-1].astype(int).mod(3).map("xyz".__getitem__))
    results = results_of(
        design.drop(columns=absent), people, predictors, pull=pull * rating, along=rating
    )

    said = findings(results)

    for sentence in said + not_computed(results):
        assert re.fullmatch(r"[A-Z].*\.", sentence)
        assert not re.search(r"\bnan\b|\binf\b|None|–|  |\(\)|^(That|It) ", sentence)
    assert bool(re.search(CLAIM, " ".join(said))) == is_claimed(results.effects).any()


def test_a_notebook_may_have_read_the_items_as_numbers():
    design = pd.DataFrame({"question": [1, 2], "modality": 5, "word": [10, 20], "task": "scale"})
    long = pd.concat([design.assign(response_id=who, response=[2, who]) for who in (4, 6)])
    results = analyze(design, long)
    assert findings(results)[1] == "Mean ratings ranged from 2.00 (“10”) to 5.00 (“20”)."
