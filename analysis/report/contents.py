"""Everything that a report says, before it is worded."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from analysis.planning.planned import PlannedAnalysis, planned_analysis
from analysis.report.background import Summary, background_of
from analysis.report.flow import Flow, read_study
from analysis.stats.correlation import correlations
from analysis.stats.effects import effects
from analysis.stats.forms import form_tests
from analysis.stats.rates import scored_words
from analysis.stats.results import Results, analyze_responses
from analysis.stats.scores import item_scores
from predictor.sense.progress import Progress
from predictor.stimuli import ngram_table
from sense_study.survey.models import Study


@dataclass(frozen=True, eq=False)
class Contents:
    study: Study
    simulated: bool
    flow: Flow
    plan: PlannedAnalysis
    results: Results
    background: list[Summary]
    effects_unexcluded: pd.DataFrame
    """With the excluded people put back. In a study of forms, these are each form's tests."""
    correlations_unexcluded: pd.DataFrame

    def tables(self) -> dict[str, pd.DataFrame]:
        tables = self.results.tables()
        if self.flow.excluded:
            tables["effects_without_exclusions"] = self.effects_unexcluded
        if len(self.correlations_unexcluded):
            tables["correlations_without_exclusions"] = self.correlations_unexcluded
        return tables

    def is_planned(self, variable: str) -> bool:
        return variable in self.plan.confirmatory

    @property
    def standing(self) -> list[str]:
        """What was planned, and what departs from it."""
        if not self.plan.exists and not self.flow.started:
            return []
        sentences = [self.plan.statement]
        if self.plan.confirmatory:
            sentences.append("Every other analysis is exploratory.")
        elif not self.plan.exists and self.results.effects["p"].notna().any():
            sentences.append("The tests here count as exploratory.")
        return sentences + self.plan.departures


def contents_of(
    study: Study, simulated: bool, min_words: int, predictors: Sequence[str], progress: Progress
) -> Contents:
    flow, included, finishers = read_study(study, simulated, progress)
    plan = planned_analysis(study, included.design, predictors, simulated)
    progress("Computing the statistics", 0, 1)
    ngrams = ngram_table(study.stimuli)
    results = analyze_responses(included, ngrams, min_words, predictors=plan.predictors)
    tests = results.effects
    r = results.correlations.drop(columns=["reliability", "ceiling"], errors="ignore")
    if flow.excluded:
        forms = len(results.form_tests)
        tests = form_tests(finishers) if forms else effects(finishers, plan.predictors)
        if len(r):
            r = correlations(scored_words(finishers, item_scores(finishers)), results.permutations)
    background = background_of(study, simulated, included.people)
    return Contents(study, simulated, flow, plan, results, background, tests, r)
