"""The results in sentences, for a notebook, the report's opening and its Results section alike."""

from collections.abc import Container

from analysis.stats.findings import claims, descriptions, objections
from analysis.stats.findings.gaps import not_computed
from analysis.stats.findings.objections import exclusion_findings
from analysis.stats.results import Results

__all__ = ["exclusion_findings", "findings", "not_computed", "too_few", "variable_findings"]


def findings(results: Results, planned: Container[str] | None = None) -> list[str]:
    """What the data show, a point at a time, the most important first.

    Given the variables that were `planned`, each test is marked as that or as exploratory.
    """
    if few := too_few(results):
        return [few]
    tests = [*variable_findings(results).items(), ("", objections.held_findings(results))]
    if planned is not None:
        marks = {True: "Planned:", False: "Exploratory:"}
        tests = [(name, [marks[name in planned], *said]) for name, said in tests if said]
    points = [
        *(said for _, said in tests),
        ["No effect was tested, as no predictor was named."] * results.effects.empty,
        descriptions.correlation_findings(results) + descriptions.target_findings(results),
        descriptions.extreme_findings(results),
        descriptions.judgement_findings(results) + descriptions.reliability_findings(results),
    ]
    return [" ".join(sentences) for sentences in points if sentences]


def too_few(results: Results) -> str:
    """Why there is nothing to find yet, if so."""
    if results.people == 0:
        return "There are no responses to analyse yet."
    return "There is one response so far, which is too few for any finding." * (results.people == 1)


def variable_findings(results: Results) -> dict[str, list[str]]:
    """The sentences on each variable that was tested."""
    return {
        str(variable): [
            *claims.effect_findings(results, rows),
            *claims.units_of(rows[claims.is_worded(rows)]),
            *claims.not_ruled_out(rows),
        ]
        for variable, rows in claims.tested_effects(results).groupby("variable", sort=False)
    }
