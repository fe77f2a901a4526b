"""Sentences that describe the answers and claim nothing."""

import pandas as pd

from analysis.stats.findings.claims import IN_FULL, places
from analysis.stats.naming import (
    dimension_name,
    dimension_noun,
    dimensions_counted,
    place_name,
    score_text,
)
from analysis.stats.results import Results
from analysis.stats.wording import between, capitalised, number, percent, span
from predictor.sense.wording import counted, listing

FEW_JUDGEMENTS = 10
LOW_RELIABILITY = 0.7


def judgement_findings(results: Results) -> list[str]:
    counts, scores = results.item_scores["n"], results.item_scores
    several = len(results.reliability) > 1 and not scores["item"].is_unique
    noun = dimension_noun(results.design)
    under = " under each cue" if "cue" in scores else f" on each {noun} asked" * several
    judged = counts[counts > 0]
    times = {"1": "once", "2": "twice"}.get(span(judged), f"{span(judged)} times")
    median = f" (Mdn = {judged.median():,g})" * (judged.nunique() > 2)
    which = "Each item" if len(judged) == len(counts) else "Each item that anyone met"
    sentences = [f"{which} was judged {times}{under}{median}."]
    if unseen := len(counts) - len(judged):
        sentences.append(f"That leaves {unseen:,} of the {len(counts):,} scores missing.")
    if judged.median() < FEW_JUDGEMENTS:
        sentences.append("With so few judgements, single scores are rough.")
    return sentences


def reliability_findings(results: Results) -> list[str]:
    known = results.reliability.dropna(subset="reliability")
    if known.empty:
        return []
    sentence = f"The scores’ split-half reliability was {between(known['reliability'])}"
    sentence += f" in {places(known)}" * (len(known) < len(results.reliability))
    noisy = known[known["reliability"].round(2) < LOW_RELIABILITY]
    if noisy.empty:
        return [f"{sentence}."]
    where = f" in {places(noisy)}" * (len(noisy) < len(known))
    return [
        f"{sentence}. It is under {number(LOW_RELIABILITY)}{where}, so other people might well "
        "order the items differently."
    ]


def extreme_findings(results: Results) -> list[str]:
    """The highest and lowest item on each dimension, and under each cue, if those are few."""
    scores = results.item_scores.dropna(subset="score")
    groups = scores.groupby([key for key in ("dimension", "cue") if key in scores], sort=False)
    sentences = []
    for _, items in groups if groups.ngroups <= IN_FULL + 1 else ():
        low, high = (_at(results, items, end) for end in items["score"].agg(["min", "max"]))
        place = place_name(items.iloc[0], len(results.reliability) > 1)
        where = f"for {place}, " if groups.ngroups > 1 else ""
        said = f"were all {low}" if low == high else f"ranged from {low} to {high}"
        sentences.append(capitalised(f"{where}{results.task.score_name}s {said}."))
    return sentences


def correlation_findings(results: Results) -> list[str]:
    known = results.correlations.dropna(subset="r") if len(results.correlations) else None
    if known is None or known.empty:
        return []
    subject = f"Over items, {results.task.score_name} correlated with predicted rating at"
    if len(known) <= IN_FULL:
        each = (
            f"r = {number(row.r)}"
            + f" for {dimension_name(str(row.modality))}" * (len(results.correlations) > 1)
            for row in known.itertuples()
        )
        return [f"{subject} {listing(each)}."]
    among = dimensions_counted(results.design, len(known))
    return [
        f"{subject} a mean r of {number(known['r'].mean())} in {among} ({between(known['r'])})."
    ]


def sublexical_findings(results: Results) -> list[str]:
    table = results.sublexical_correlations
    if table.empty or (known := table.dropna(subset="r")).empty:
        return []
    among = dimensions_counted(results.design, len(known))
    return [
        "Over the kept n-grams, the mean rate of their words correlated with their predicted "
        f"rating at r = {between(known['r'])} in {among}."
    ]


def target_findings(results: Results) -> list[str]:
    if results.targets.empty or pd.isna((overall := results.targets.iloc[-1])["rate"]):
        return []
    return [
        f"Over all questions, a target was chosen {percent(overall['rate'])} of the time, where "
        f"chance is {percent(overall['chance'])}."
    ]


def _at(results: Results, items: pd.DataFrame, score: float) -> str:
    names = items.loc[(items["score"] - score).abs() < 1e-9, "item"]
    which = (
        listing(f"“{name}”" for name in names) if len(names) < 3 else counted(len(names), "item")
    )
    return f"{score_text(results.task, score)} ({which})"
