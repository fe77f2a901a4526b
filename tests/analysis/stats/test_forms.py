from dataclasses import replace

import numpy as np
import pytest

from analysis.stats.effects import effects
from analysis.stats.findings import findings
from analysis.stats.forms import form_effects
from analysis.stats.rates import selection_rates
from analysis.stats.results import analyze_responses
from analysis.stats.simulation import simulate_responses
from harness.judging import answered
from harness.studies import make_design


@pytest.mark.parametrize("slope_sd", [0, 0.8])
def test_the_interval_covers_the_true_effect_nineteen_times_in_twenty(slope_sd):
    design = make_design([f"m{n}" for n in range(600)]).assign(form="wr-")
    responses = simulate_responses(design, 30, effect=0.4, slope_sd=slope_sd)

    table = form_effects(selection_rates(responses), responses)

    truth = table["effect"].mean()
    assert truth > 0.08
    covered = (table["ci_low"] < truth) & (truth < table["ci_high"])
    assert covered.mean() == pytest.approx(0.95, abs=0.025)


def test_each_form_of_a_modality_has_its_own_effect():
    rates = make_design(["head"]).assign(form=np.repeat(["wr-", "-ash"], 14))
    lift = 0.2 * ((rates["role"] == "target") & (rates["form"] == "wr-"))
    rates["rate"] = 0.3 + lift + np.tile([0.05, -0.05, 0, 0.05, -0.05, 0, 0], 4)

    table = form_effects(rates)

    assert table["effect"].tolist() == pytest.approx([0.2, 0])


def test_a_forms_claim_rests_on_the_mixed_model_of_its_own_words():
    design = make_design(["head"], questions=8).assign(form=np.repeat(["wr-", "-ash"], 28))
    pull = 1.5 * ((design["role"] == "target") & (design["form"] == "wr-"))
    responses = answered(design.assign(picks=3), 60, pull=pull)

    results = analyze_responses(responses, permutations=9)

    alone = effects(replace(responses, design=design.assign(modality=design["form"])), ["role"])
    assert results.form_tests["p_holm"].tolist() == pytest.approx(alone["p_holm"].tolist())
    said = findings(results)[0]
    assert "form “wr-”, selection rate was higher for words with the form than for matched" in said
    assert "form “-ash”, selection rate did not differ significantly" in said
