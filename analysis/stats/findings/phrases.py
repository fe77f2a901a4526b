"""What one row of effects says, as a clause."""

from analysis.stats.effects.terms import is_of_cue
from analysis.stats.naming import Row, variable_name
from analysis.stats.results import Results


def effect_clause(results: Results, row: Row) -> str:
    (score, items), up = _outcome(results, row), row["estimate"] > 0
    if not score:
        return f"which option was preferred depended on the cue’s {variable_name(row['variable'])}"
    if row["df_term"] > 1:
        return f"{score} differed between the levels of {row['variable']}"
    if row["level"]:
        sides = " than for ".join(_sides(row, items))
        return f"{score} was {'higher' if up else 'lower'} for {sides}"
    return f"{score} {'rose' if up else 'fell'} with {variable_name(row['variable'])}"


def null_clause(results: Results, row: Row) -> str:
    (score, items), name = _outcome(results, row), variable_name(row["variable"])
    if not score:
        return f"which option was preferred was not significantly related to the cue’s {name}"
    if row["df_term"] > 1:
        return f"{score} did not differ significantly between the levels of {name}"
    if row["level"]:
        return f"{score} did not differ significantly between {' and '.join(_sides(row, items))}"
    return f"{score} was not significantly related to {name}"


def _outcome(results: Results, row: Row) -> tuple[str, str]:
    """What a variable changes, if a phrase can say it, and what has the variable."""
    design = results.design
    if not is_of_cue(design, row["variable"]):
        return results.task.score_name, "items"
    options = sorted(design.loc[design["modality"] == row["dimension"], "word"].unique())
    if len(options) == 2 and f"{options[1]} minus {options[0]}:" in row["unit"]:
        return f"the preference for “{options[1]}” over “{options[0]}”", "cues"
    return "", "cues"


def _sides(row: Row, items: str) -> tuple[str, str]:
    if "form" in row:
        return "words with the form", "matched words without it"
    if row["variable"] == "role":
        return f"{row['level']}s", f"{row['reference']}s"
    return (
        f"{items} whose {row['variable']} is “{row['level']}”",
        f"those with “{row['reference']}”",
    )
