import numpy as np
import pandas as pd
import pytest

from analysis.stats.effects import controls, effects
from harness.judging import answered, dealt_design


def sized(design):
    return design.assign(length=np.random.default_rng(0).integers(4, 10, len(design)).astype(float))


def test_a_control_moves_the_estimate_only_if_people_followed_it():
    design = sized(dealt_design("scale", 40))
    design["resemblance"] = design["rating"] + np.sin(np.arange(40)) / 5
    responses = answered(design, 30, pull=3 * design["resemblance"])
    main = effects(responses)
    found = controls(responses, main=main)
    held = found.held.set_index("control")
    assert held["moves"].to_dict() == {"length": False, "resemblance": True}
    assert held["p_holm"]["length"] < 0.001 < 0.05 < held["p_holm"]["resemblance"]
    assert held["baseline"].tolist() == [main["estimate"][0]] * 2
    assert found.resemblance["unit"].item() == "mean rating per SD of resemblance"
    assert found.resemblance["p_holm"].item() < 0.001
    pd.testing.assert_frame_equal(controls(responses).held, found.held)


def test_a_baseline_comes_from_the_items_that_have_the_control():
    design = sized(dealt_design("scale", 20))
    design.loc[:5, "length"] = np.nan
    responses = answered(design, 20, pull=design["rating"])
    held = controls(responses, main=effects(responses)).held.iloc[0]
    assert held["items"] == 14
    assert held.baseline != pytest.approx(effects(responses)["estimate"][0])


@pytest.mark.parametrize("task", ["choose", "best-worst", "scale"])
def test_the_link_within_roles_is_found_where_it_is(task):
    design = dealt_design(task, 80)
    target = design["role"] == "target"
    responses = answered(design, 30, pull=target * (6 * design["rating"] - 4))
    within = controls(responses).within_roles.set_index("role")
    assert within["p_holm"]["target"] < 0.001 < within["p_holm"]["distractor"]
    assert within["unit"].str.endswith("per SD of rating").all()


@pytest.mark.parametrize(("prefix", "source"), [("", "model"), ("spelling_", "spelling")])
def test_each_dimension_is_set_against_every_rating(prefix, source):
    design = dealt_design("best-worst", 40, dimensions="ab")
    for name, values in zip("ab", np.random.default_rng(0).random((2, 80)), strict=True):
        design[f"{prefix}rating_{name}"] = values
    responses = answered(design, 20, pull=5 * design[f"{prefix}rating_a"])
    crossed = controls(responses).crossed
    assert (crossed["r"] > 0.7).tolist() == (crossed["rated_on"] == "a").tolist()
    assert (len(crossed), {*crossed["source"]}, {*crossed["items"]}) == (4, {source}, {40})


def test_pictures_have_no_length_to_hold_constant():
    design = dealt_design("scale", 12).assign(picture="a.png", role="")
    assert controls(answered(design, 10)).tables() == {}
