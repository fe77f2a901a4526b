"""The whole analysis in one call."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from analysis.stats.balance import judgements, matching
from analysis.stats.correlation import correlations
from analysis.stats.defaults import MIN_WORDS
from analysis.stats.effects import Controls, controls, effects
from analysis.stats.forms import form_effects, form_tests
from analysis.stats.rates import like_the_paper, scored_words, selection_rates
from analysis.stats.reliability import split_half
from analysis.stats.responses import Responses
from analysis.stats.scores import item_scores
from analysis.stats.significance import PERMUTATIONS, affordable
from analysis.stats.sublexical import sublexical
from analysis.stats.targets import target_rates
from predictor.sense.questions import Task
from predictor.sense.questions.design import FORMS, aim_of, has_ratings, has_roles


@dataclass(frozen=True, eq=False)
class Results:
    """A table that does not apply to the study is empty, and has no columns."""

    responses: Responses
    item_scores: pd.DataFrame
    reliability: pd.DataFrame
    """Per dimension, with the judgements that its items got."""
    effects: pd.DataFrame
    form_tests: pd.DataFrame
    matching: pd.DataFrame
    words: pd.DataFrame
    """The points that `correlations` runs over."""
    rates: pd.DataFrame
    correlations: pd.DataFrame
    targets: pd.DataFrame
    forms: pd.DataFrame
    sublexical: pd.DataFrame
    sublexical_correlations: pd.DataFrame
    predictors: tuple[str, ...]
    min_words: int
    permutations: int
    seed: int

    @property
    def design(self) -> pd.DataFrame:
        return self.responses.design

    @property
    def people(self) -> int:
        return len(self.responses)

    @property
    def task(self) -> Task:
        return self.responses.task

    @cached_property
    def controls(self) -> Controls:
        """Fitted when first wanted, as they take longer than all the rest."""
        return controls(self.responses, self.predictors, self.effects)

    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table that applies, under the name of its file."""
        tables = {name: getattr(self, field) for name, field in FILES.items()}
        return {name: t for name, t in tables.items() if len(t.columns)} | self.controls.tables()


FILES = {
    "item_scores": "item_scores",
    "effects": "effects",
    "reliability": "reliability",
    "matching": "matching",
    "effects_of_forms": "form_tests",
    "selection_rates": "rates",
    "correlations": "correlations",
    "target_rates": "targets",
    "form_effects": "forms",
    "sublexical": "sublexical",
    "sublexical_correlations": "sublexical_correlations",
}


def analyze(
    design: pd.DataFrame,
    long: pd.DataFrame,
    ngram_ratings: pd.DataFrame | None = None,
    predictors: Sequence[str] = (),
    **options: int,
) -> Results:
    """`analyze_responses` for a notebook, on the `design`, `long` and `ngrams` exports."""
    responses = Responses.from_long(design, long)
    return analyze_responses(responses, ngram_ratings, predictors=predictors, **options)


def analyze_responses(
    responses: Responses,
    ngram_ratings: pd.DataFrame | None = None,
    min_words: int = MIN_WORDS,
    permutations: int = PERMUTATIONS,
    seed: int = 0,
    predictors: Sequence[str] = (),
) -> Results:
    """Every statistic of the report. The same responses and seed give the same numbers.

    `ngram_ratings` is indexed by n-gram, with a column per modality. `predictors` are the variables
    to test together, in place of the rating and the role.

    >>> from analysis.stats.simulation import simulate_responses
    >>> design = pd.DataFrame({"question": "Q1", "modality": "visual",
    ...                        "word": ["glim", "glop", "fod", "fon"], "rating": [.9, .8, .2, .1],
    ...                        "role": ["target", "target", "distractor", "distractor"]})
    >>> results = analyze_responses(simulate_responses(design, 500, effect=1))
    >>> results.people, results.correlations["r"].round(1).item()
    (500, 1.0)
    """
    design, nothing = responses.design, pd.DataFrame()
    predictors = (predictors,) if isinstance(predictors, str) else tuple(predictors)
    tested = effects(responses, predictors)
    scores, reliability = item_scores(responses), split_half(responses, seed=seed)
    words = scored_words(responses, scores)
    permutations = affordable(words, permutations)
    rated, paper, forms = has_ratings(design), like_the_paper(design), aim_of(design) is FORMS
    ngrams, ngram_correlations = (
        sublexical(words, ngram_ratings, min_words, permutations, seed)
        if rated and paper
        else (nothing, nothing)
    )
    return Results(
        responses=responses,
        item_scores=scores,
        reliability=judgements(scores).join(reliability.set_index("modality"), on="dimension"),
        effects=tested,
        form_tests=form_tests(responses) if forms and not predictors else nothing,
        matching=matching(design) if has_roles(design) else nothing,
        words=words,
        rates=selection_rates(responses) if responses.task.as_rate else nothing,
        correlations=correlations(words, permutations, seed).merge(reliability, on="modality")
        if rated
        else nothing,
        targets=target_rates(words, responses) if paper and has_roles(design) else nothing,
        forms=form_effects(words, responses) if paper and forms else nothing,
        sublexical=ngrams,
        sublexical_correlations=ngram_correlations,
        predictors=predictors,
        min_words=min_words,
        permutations=permutations,
        seed=seed,
    )
