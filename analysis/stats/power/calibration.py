"""The effect that an earlier study points to."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from analysis.stats.cause import standardised
from analysis.stats.defaults import MAX_SD
from analysis.stats.effects.terms import main_model
from analysis.stats.power.layout import Layout, layouts
from analysis.stats.power.spread import spread_of
from analysis.stats.responses import Responses
from analysis.stats.significance import ROUNDING
from analysis.stats.simulation import Effect
from predictor.sense.errors import SenseError

_ROUNDS = 6


def effect_from(
    earlier: Responses | pd.DataFrame,
    source: str = "an earlier study",
    *,
    predictor: str = "",
    dimension: str = "",
) -> Effect:
    """The effect at which simulated people answer as these did, as a mean over the dimensions.

    The slope is matched, and how much the items and the people differ, each against one answer's
    noise. So a small pilot's noise is not taken for differences between items, nor its weakened
    correlation for the true one. A table of selection rates hides how people differ.
    """
    if isinstance(earlier, Responses):
        design, shown = earlier.design, earlier.total()
        totals, squares = earlier.total(earlier.mark), earlier.total(earlier.mark**2)
    else:
        design, shown = earlier.reset_index(drop=True), earlier["shown"].to_numpy()
        totals = squares = design["chosen"].to_numpy()
    model = main_model(design, [predictor] if predictor else [])
    seen: list[tuple[float, ...]] = []
    for layout in layouts(design, model if predictor else ()):
        rows = layout.rows.index
        if dimension in ("", layout.rows["modality"].iloc[0]):
            seen += _seen(layout, shown[rows], totals[rows], squares[rows], earlier)
    if not seen:
        raise SenseError(f"There are too few answers in {source} to estimate an effect.")
    slope, items, noise, slopes, means = pd.DataFrame(seen).mean()
    if max(items, 0) + slope**2 <= ROUNDING or noise <= ROUNDING:
        raise SenseError(
            f"With so few answers, or such like ones, {source} gives no effect. Type one in."
        )

    effect, z = Effect(0, source=f"estimated from {source}"), standardised(design, model[0])
    for _ in range(_ROUNDS):
        now = spread_of(effect, design, z, np.random.default_rng(0))
        logits = np.sqrt(now.noise / noise) / now.gain
        curvature = now.items / now.gain**2 - effect.word_sd**2 * (1 - effect.r**2)
        signal = effect.word_sd * effect.r + slope * logits - now.slope / now.gain
        word_sd = np.sqrt(signal**2 + max(items * logits**2 - curvature, ROUNDING))
        people = np.sqrt(np.clip([slopes, means], 0, None)) * logits
        sds = np.where(np.isnan(people), [effect.slope_sd, effect.mean_sd], people).clip(0, MAX_SD)
        r = float(signal / word_sd)
        effect = Effect(r, float(min(word_sd, MAX_SD)), effect.source, *sds.tolist())
    return effect


def _seen(
    layout: Layout,
    shown: np.ndarray,
    totals: np.ndarray,
    squares: np.ndarray,
    earlier: Responses | pd.DataFrame,
) -> Iterator[tuple[float, ...]]:
    """One dimension's slope, and its variances by the method of moments, if it has the answers."""
    answers = np.bincount(layout.question, shown) / np.bincount(layout.question)
    gram, rank = layout.gram(answers)
    rows = gram.trace()
    repeats = (gram.data**2).sum() - rows
    if rank < 2 or repeats <= ROUNDING * rows:
        return
    z, mean = layout.columns[:, 0], totals / shown.clip(1)
    if layout.relative:
        centre = mean - layout.centred(mean[:, None])[:, 0]
    else:
        z, centre = z - shown @ z / shown.sum(), totals.sum() / shown.sum()
    if shown @ z**2 <= ROUNDING:
        return
    slope = (shown * z) @ (mean - centre) / (shown @ z**2)
    fitted = centre + slope * z
    total = (squares - 2 * fitted * totals + shown * fitted**2).sum()
    by_item = layout.holds.T @ (totals - shown * fitted)
    # Two answers about one item agree by its variance. Fitting the line has hidden a little of it.
    items = (by_item @ by_item * (rank + (not layout.relative)) / (rank - 1) - total) / repeats
    slopes = means = np.nan
    if isinstance(earlier, Responses):
        place = layout.rows.index.get_indexer(earlier.design.index)[earlier.row]
        at = np.flatnonzero(place >= 0)
        rest, who = earlier.mark[at] - fitted[place[at]], (earlier.person[at], earlier.trial[at])
        slopes = _among_people(rest, z[place[at]], *who)
        means = np.nan if layout.relative else _among_people(rest, np.ones(len(at)), *who)
        items += np.nansum([slopes, means]) / len(earlier)
    yield slope, items, total / rows - items, slopes, means


def _among_people(
    rest: np.ndarray, along: np.ndarray, person: np.ndarray, trial: np.ndarray
) -> float:
    """The variance of people's own slopes: how two answers of one person agree."""

    def in_pairs(values: np.ndarray) -> float:
        return (np.bincount(person, values) ** 2).sum() - (np.bincount(trial, values) ** 2).sum()

    pairs = in_pairs(along**2)
    return in_pairs(rest * along) / pairs if pairs > 1e-6 else np.nan
