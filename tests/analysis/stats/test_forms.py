import numpy as np
import pytest

from analysis.stats.forms import form_effects, form_findings
from analysis.stats.rates import selection_rates
from analysis.stats.simulation import simulate_responses
from harness.studies import make_design


def test_the_interval_covers_the_true_effect_nineteen_times_in_twenty():
    design = make_design([f"m{n}" for n in range(600)]).assign(form="wr-")

    effects = form_effects(selection_rates(simulate_responses(design, 60, effect=0.4)))

    truth = effects["effect"].mean()
    assert truth > 0.08
    covered = (effects["ci_low"] < truth) & (truth < effects["ci_high"])
    assert covered.mean() == pytest.approx(0.95, abs=0.025)


def test_each_form_of_a_modality_has_its_own_effect_and_sentence():
    rates = make_design(["head"]).assign(form=np.repeat(["wr-", "-ash"], 14))
    lift = 0.2 * ((rates["role"] == "target") & (rates["form"] == "wr-"))
    rates["rate"] = 0.3 + lift + np.tile([0.05, -0.05, 0, 0.05, -0.05, 0, 0], 4)

    effects = form_effects(rates)

    assert effects["effect"].tolist() == pytest.approx([0.2, 0])
    clear, unclear = form_findings(effects)
    assert "wr- were chosen more often than matched words without it: 50.0% against 30.0%" in clear
    assert "-ash were not clearly chosen" in unclear
