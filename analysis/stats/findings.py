"""The results in plain sentences. A claim rests on a permutation p after Holm's correction."""

from collections import defaultdict

import pandas as pd

from analysis.stats.forms import form_findings
from analysis.stats.rates import by_modality
from analysis.stats.results import Results
from analysis.stats.significance import ALPHA, ROUNDING
from analysis.stats.wording import counted, listing, number, p_equals, percent
from predictor.sense.modalities import label

FEW_ANSWERS = 20
LOW_RELIABILITY = 0.7


def findings(results: Results) -> list[str]:
    """What the data show, the most important first."""
    if results.people == 0:
        return ["There are no responses to analyse yet."]
    if results.people == 1:
        return ["There is one response so far, which is too few for any finding."]
    first = _sample(results) + form_findings(results.forms)
    parts = (_ratings, _length, _targets, _ngrams, _reliability)
    return first + [sentence for part in parts for sentence in part(results)]


def exclusion_findings(included: pd.DataFrame, everyone: pd.DataFrame) -> list[str]:
    """Whether the claims depend on the exclusions, given the correlations with and without."""
    with_, without = linked(included), linked(everyone)
    changes = [
        f"{verb} {_names(rows)}"
        for verb, rows in (
            ("is no longer clear in", with_.drop(without.index, errors="ignore")),
            ("becomes clear in", without.drop(with_.index, errors="ignore")),
        )
        if len(rows)
    ]
    if changes:
        return [f"Without the exclusions, the link {', and '.join(changes)}."]
    return ["Without the exclusions, no modality gains or loses a clear link."]


def linked(correlations: pd.DataFrame) -> pd.DataFrame:
    """The rows whose correlation the report claims, strongest first."""
    claimed = correlations[correlations["p_permutation_holm"] < ALPHA]
    return claimed.sort_values("r", key=abs, ascending=False)


def not_computed(results: Results) -> list[str]:
    """What cannot be computed yet, and why."""
    if results.people == 0:
        return ["Rates, correlations and reliability cannot be computed until someone finishes."]
    rows = results.correlations.set_index("modality").to_dict("index")
    ngrams = results.sublexical_correlations.set_index("modality").to_dict("index")
    targets = results.targets.iloc[:-1].set_index("modality")
    gaps = defaultdict(list)
    for modality, words in by_modality(results.rates):
        row, ngram = rows[modality], ngrams[modality]
        missing = []
        if words.empty:
            gaps["Statistics", "nobody has answered these questions"].append(modality)
            continue
        if row["n"] < 3:
            missing.append(("The correlation", "fewer than 3 words have a rate and a rating"))
        elif words["rating"].std() < ROUNDING:
            missing.append(("The correlation", "every word has the same rating"))
        elif pd.isna(row["r"]):
            missing.append(("The correlation", "every word has the same selection rate"))
        elif pd.isna(row["r_partial"]):
            missing.append(("The partial correlation", "word length leaves nothing to explain"))
        if pd.isna(targets.at[modality, "p"]):
            missing.append(("The targets' interval", "too few words differ in their rates"))
        if words["shown"].max() < 2:
            missing.append(("Reliability", "no question has two answers"))
        elif pd.isna(row["reliability"]):
            missing.append(("Reliability", "too few words differ in their rates"))
        if ngram["kept"] < 3:
            missing.append(("The sublexical correlation", "fewer than 3 n-grams are kept"))
        elif ngram["n"] < 3:
            missing.append(("The sublexical correlation", "the study lacks n-gram ratings"))
        elif pd.isna(ngram["r"]):
            missing.append(("The sublexical correlation", "the n-grams have one P_H or rating"))
        for gap in missing:
            gaps[gap].append(modality)
    return [
        f"{what} cannot be computed for "
        f"{'any modality' if len(names) == len(rows) else listing(map(_name, names))}: {why}."
        for (what, why), names in gaps.items()
    ]


def _sample(results: Results) -> list[str]:
    fewest = results.rates["shown"].min()
    if fewest >= FEW_ANSWERS:
        return []
    return [
        f"These findings are provisional: with {results.people:,} people, the least-answered "
        f"question has {counted(fewest, 'answer')}."
    ]


def _ratings(results: Results) -> list[str]:
    tested = results.correlations.dropna(subset="r")
    if tested.empty:
        return []
    claimed = linked(tested)
    rest = tested.drop(claimed.index)
    leads = rest[rest["p_permutation"] < ALPHA]
    unclear = rest.drop(leads.index)
    after = f", after correcting for {len(tested)} tests" if len(tested) > 1 else ""
    sentences = [
        f"People tended to choose the words that the model rates {way} in {len(rows)} of "
        f"{counted(len(tested), 'modality', 'modalities')}{after}: {_with_r(rows)}."
        for way, rows in (("higher", claimed.query("r > 0")), ("lower", claimed.query("r < 0")))
        if len(rows)
    ]
    if claimed.empty:
        sentences.append(f"No modality shows a clear link between ratings and choices{after}.")
    if len(leads):
        sentences.append(
            f"The link in {_with_r(leads)} reaches p < .05 only before that correction, "
            "so it needs another study."
        )
    if len(unclear):
        where = f"No link was detected in {_names(unclear)}. " if len(claimed) else ""
        sentences.append(
            f"{where}That does not show that there is none: the highest 95% interval reaches "
            f"r = {number(unclear['ci_high'].fillna(1).max())}."
        )
    return sentences


def _length(results: Results) -> list[str]:
    claimed = linked(results.correlations).dropna(subset="r_partial")
    holds = (claimed["p_partial_holm"] < ALPHA) & (claimed["r_partial"] * claimed["r"] > 0)
    clauses = [
        f"{verdict} in {_with_r(rows, 'r_partial', 'partial r')}"
        for verdict, rows in (
            ("remains", claimed[holds]),
            ("no longer passes the correction", claimed[~holds]),
        )
        if len(rows)
    ]
    return [f"With word length held constant, the link {', and '.join(clauses)}."] * bool(clauses)


def _targets(results: Results) -> list[str]:
    overall = results.targets.iloc[-1]
    if pd.isna(overall["p"]) or len(results.forms):
        return []
    verdict = "above" if overall["rate"] > overall["chance"] else "below"
    return [
        f"Over all questions, a target was chosen {percent(overall['rate'])} of the time (95% "
        f"interval {percent(overall['ci_low'])} to {percent(overall['ci_high'])}), which is "
        f"{verdict if overall['p'] < ALPHA else 'not clearly different from'} the "
        f"{percent(overall['chance'])} expected by chance ({p_equals(overall['p'])})."
    ]


def _ngrams(results: Results) -> list[str]:
    tested = results.sublexical_correlations.dropna(subset="r")
    if tested.empty:
        return []
    claimed = linked(tested)
    subject = "The model’s ratings of letter sequences"
    care = "allowing for how the sequences were picked and for the number of tests"
    if claimed.empty:
        return [f"{subject} did not clearly follow people’s choices in any modality, {care}."]
    return [f"{subject} correlated with people’s choices in {_with_r(claimed)}, {care}."]


def _reliability(results: Results) -> list[str]:
    known = results.correlations.dropna(subset="reliability")
    if known.empty:
        return []
    low, high = (number(value) for value in known["reliability"].agg(["min", "max"]))
    span = low if low == high else f"{low} to {high}"
    sentence = f"The selection rates have a split-half reliability of {span}."
    if len(noisy := known[known["reliability"] < LOW_RELIABILITY]):
        sentence += (
            f" It is under {number(LOW_RELIABILITY)} in {_names(noisy)}, where noise in the rates "
            "weakens any correlation."
        )
    return [sentence]


def _name(modality: str) -> str:
    return label(modality).lower()


def _names(rows: pd.DataFrame) -> str:
    return listing(map(_name, rows["modality"]))


def _with_r(rows: pd.DataFrame, column: str = "r", symbol: str = "r") -> str:
    pairs = zip(rows["modality"], rows[column], strict=True)
    return listing(f"{_name(modality)} ({symbol} = {number(r)})" for modality, r in pairs)
