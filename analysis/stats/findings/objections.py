"""What the controls say. One matters only where it moves an estimate."""

import pandas as pd

from analysis.stats.findings.claims import MOST_NAMED, claimed, effect_findings, is_claimed, places
from analysis.stats.naming import (
    dimension_noun,
    dimensions_counted,
    estimate_text,
    holm_text,
    place_name,
    variable_name,
)
from analysis.stats.results import Results
from analysis.stats.significance import ALPHA
from analysis.stats.wording import number
from predictor.sense.wording import listing


def held_findings(results: Results) -> list[str]:
    """Each claimed effect with each control, and any other effect that a control brings out."""
    held, keys = results.controls.held, ["dimension", "term"]
    claims = pd.MultiIndex.from_frame(results.effects.loc[is_claimed(results.effects), keys])
    tested = held["p"].notna().any() and results.effects["p"].notna().all()
    held = held.assign(was=pd.MultiIndex.from_frame(held[keys]).isin(claims))
    held = held[held["was"] | (held["moves"].astype(bool) & is_claimed(held))]
    if tested and claims.empty and held.empty:
        return ["There was no significant effect for a control to explain."]
    sentences = []
    for (control, variable), rows in held.groupby(["control", "variable"], sort=False):
        untested, rows = rows[rows["p"].isna()], rows.dropna(subset="estimate")
        moved = rows[rows["moves"].astype(bool)]
        clauses = [f"moved {listing(_moves(results, moved), MOST_NAMED)}"] if len(moved) else []
        if len(steady := rows[~rows["dimension"].isin(moved["dimension"])]):
            clauses.append(f"changed little{_where(results, steady)}")
        if len(untested):
            clauses.append(f"could not be tested{_where(results, untested)}")
        if clauses:
            sentences.append(
                f"With {variable_name(str(control))} held constant, the effect of "
                f"{variable_name(str(variable))} {'; it '.join(clauses)}."
            )
    return sentences


def resemblance_findings(results: Results) -> list[str]:
    return effect_findings(results, results.controls.resemblance, "with no other predictor, ")


def role_findings(results: Results) -> list[str]:
    return [
        sentence
        for role, rows in results.controls.within_roles.groupby("role", sort=False)
        for sentence in effect_findings(results, rows, f"among the {role}s alone, ")
    ]


def crossed_findings(results: Results) -> list[str]:
    crossed = results.controls.crossed.dropna(subset="r")
    own = crossed["dimension"] == crossed["rated_on"]
    crossed = crossed[crossed["dimension"].isin(crossed.loc[own, "dimension"])]
    if own.all() or crossed.empty:
        return []
    highest = crossed.loc[crossed.groupby("dimension", sort=False)["r"].idxmax()]
    best = highest[own[highest.index]]
    own_r, other_r = (
        number(crossed.loc[these[crossed.index], "r"].mean()) for these in (own, ~own)
    )
    noun, among = dimension_noun(results.design), dimensions_counted(results.design, len(highest))
    which = f" ({places(best)})" if 0 < len(best) < len(highest) else ""
    spelt = (
        f"As the study does not store each word’s rating for every {noun}, the words were rated "
        "afresh from their spelling alone, by the form head of sense-study’s model “nonces”."
    )
    afresh = "spelling" in set(crossed["source"])
    return [
        *[spelt] * afresh,
        f"A {noun}’s scores had a mean r of {own_r} with {'these' if afresh else 'the predicted'} "
        f"ratings for that {noun}{', within questions' * results.task.relative}, and of {other_r} "
        f"with those for the others. Its own ratings correlated highest in {len(best)} of "
        f"{among}{which}.",
    ]


def exclusion_findings(included: pd.DataFrame, everyone: pd.DataFrame) -> list[str]:
    """Whether the claims depend on the exclusions, given the effects with and without."""
    if included["p"].isna().all() and everyone["p"].isna().all():
        return []
    (untested, with_), (failed, without) = (_claims(table) for table in (included, everyone))
    lost = [name for name in with_ if name not in without and name not in failed]
    gained = [name for name in without if name not in with_ and name not in untested]
    changes = [
        f"the effect of {listing(names, MOST_NAMED)} {verb}"
        for verb, names in (
            ("was no longer significant", lost),
            ("became significant", gained),
            ("changed sign", [name for name in with_ if with_[name] * without.get(name, 0) < 0]),
            ("could not be tested", [name for name in failed if name not in untested]),
            ("could be tested, unlike before", [name for name in untested if name not in failed]),
        )
        if names
    ]
    said = ", and ".join(changes) or "no effect gained or lost significance"
    return [f"With the excluded people put back, {said}."]


def _claims(effects: pd.DataFrame) -> tuple[list[str], dict[str, float]]:
    """The effects that have no test, and the estimates of those that are claimed."""
    several = effects["dimension"].nunique() > 1 or "form" in effects

    def estimates(rows: pd.DataFrame) -> dict[str, float]:
        return {
            variable_name(row["variable"]) + f" in {place_name(row)}" * several: row["estimate"]
            for row in rows.to_dict("records")
        }

    return list(estimates(effects[effects["p"].isna()])), estimates(claimed(effects))


def _moves(results: Results, moved: pd.DataFrame) -> list[str]:
    said = []
    for row in moved.to_dict("records"):
        holds = "still significant" if row["was"] else "now significant"
        verdict = holds if row["p_holm"] < ALPHA else "no longer significant"
        level = f" for “{row['level']}”" * (row["term"] != row["variable"])
        said.append(
            f"from b = {estimate_text(row, 'baseline')} to {estimate_text(row)}{level}"
            f"{_where(results, pd.DataFrame([row]))} ({verdict}, {holm_text(row)})"
        )
    return said


def _where(results: Results, rows: pd.DataFrame) -> str:
    return f" in {places(rows)}" if results.design["modality"].nunique() > 1 else ""
