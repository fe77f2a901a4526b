"""The results section of the paper: tables in, tables out."""

from predictor.sense.lazy import lazy_names

_MODULES = {
    "Responses": "responses",
    "analyze": "results",
    "analyze_responses": "results",
    "item_scores": "scores",
    "selection_rates": "rates",
    "correlations": "correlation",
    "target_rates": "targets",
    "split_half": "reliability",
    "score_figure": "figures",
    "effect_figure": "figures",
    "word_figure": "figures",
    "simulate_responses": "simulation",
    "form_effects": "forms",
    "compare_models": "comparison.scores",
    "compare_ratings": "comparison.scores",
    "comparison_figure": "comparison.summary",
    "learn": "learning.learn",
    "Effect": "simulation",
    "Plan": "power.plan",
    "effect_from": "power.calibration",
    "power_table": "power.simulation",
    "power_figure": "power.figure",
}
__all__ = list(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)
