"""A variable as the columns of a model, and what counts as an item in its test."""

from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.linalg import helmert

from analysis.stats.effects.terms import MAX_LEVELS, Variable
from analysis.stats.groups import groups_of, is_within
from predictor.sense.questions.design import has_roles


class Label(NamedTuple):
    """Of one coefficient."""

    told: str
    level: str = ""
    reference: str = ""


class Term(NamedTuple):
    fixed: np.ndarray
    """A row for each row of the design, and a column for each label."""
    own: np.ndarray
    """The same, turned so that a person's slopes can be taken as independent."""
    scale: float
    """Turns a coefficient into the variable's units."""
    labels: list[Label]
    item: np.ndarray
    """Numbers the items that the effect is generalised over."""


def coded(variable: Variable, items: pd.DataFrame) -> Term:
    """Every column is centred, so that a person's slope says little about their mean.

    >>> items = pd.DataFrame({"word": ["b", "a"]})
    >>> coded(Variable("word", items["word"]), items).fixed.tolist()
    [[0.5], [-0.5]]
    """
    values = variable.values.loc[items.index]
    item = _item(values, items)
    if values.dtype.kind == "f":
        numbers = values.to_numpy()[:, None]
        sd = numbers.std() if np.ptp(numbers) else np.inf
        column = (numbers - numbers.mean()) / sd
        label = Label(f" per {'SD' if variable.sd else 'unit'} of {variable.name}")
        return Term(column, column, (variable.sd or 1) / sd, [label], item)
    codes, levels = pd.factorize(values, sort=True)
    fixed = np.eye(len(levels))[codes, 1:] - 1 / len(levels)
    labels = [Label(f", {level} minus {levels[0]}", level, levels[0]) for level in levels[1:]]
    return Term(fixed, helmert(len(levels)).T[codes] / 2**0.5, 1, labels, item)


def _item(values: pd.Series, items: pd.DataFrame) -> np.ndarray:
    """A word, if it has one value. Else a cue, or failing that a word, with each of its values."""
    if is_within(items["word"], values):
        return groups_of(items["word"])
    return groups_of(items["cue" if _cued(items) else "word"], values)


def _cued(items: pd.DataFrame) -> bool:
    return "cue" in items and items["cue"].nunique(dropna=False) > 1


def shared_options(items: pd.DataFrame) -> Variable | None:
    """The options as a variable, if the same few stand under every cue."""
    options = items["word"].nunique()
    everywhere = len(items) == options * items["question"].nunique()
    if _cued(items) and everywhere and options <= MAX_LEVELS:
        return Variable("the option", items["word"])
    return None


def terms_of(variables: list[Variable], items: pd.DataFrame, relative: bool) -> dict[str, Term]:
    """A cue's variable is the same for all options, so it can only change what else is chosen for.

    It is crossed with the first variable of the options, or the options themselves, or their roles.
    The last term may be one that was not asked for.
    """
    terms = {each.name: coded(each, items) for each in variables}
    if not (relative and _cued(items)):
        return terms
    of_cue = [v.name for v in variables if is_within(items["cue"], v.values.loc[items.index])]
    options = shared_options(items)
    others = [each for each in variables if each.name not in of_cue]
    if options or has_roles(items):
        others.append(options or Variable("role", items["role"]))
    if not others:
        return terms
    for name in of_cue:
        terms[name] = _crossed(terms[name], others[0], items)
    # A leaning to one option is no difference between cues.
    if options and not any(is_within(items["word"], term.item) for term in terms.values()):
        terms[options.name] = coded(options, items)
    elif of_cue:
        terms.setdefault(others[0].name, coded(others[0], items))
    return terms


def _crossed(cue: Term, variable: Variable, items: pd.DataFrame) -> Term:
    option = coded(variable, items)
    fixed, own = (
        np.einsum("ia,ib->iab", one, other).reshape(len(items), -1)
        for one, other in ((cue.fixed, option.fixed), (cue.own, option.own))
    )
    labels = [
        Label(
            f"{other.told}:{one.told.removeprefix(',')}",
            ":".join(filter(None, [one.level, other.level * (len(option.labels) > 1)])),
            one.reference,
        )
        for one, other in product(cue.labels, option.labels)
    ]
    item = groups_of(items["cue"], variable.values.loc[items.index])
    return Term(fixed, own, cue.scale * option.scale, labels, item)
