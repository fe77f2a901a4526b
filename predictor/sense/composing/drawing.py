"""Items drawn at random from a pool. Its model's ratings come along, but choose nothing."""

from collections.abc import Collection, Sequence

import pandas as pd

from predictor.sense.composing.design import generator
from predictor.sense.errors import SenseError
from predictor.sense.pools.pool import Pool
from predictor.sense.provenance import Replacement
from predictor.sense.questions.design import rating_column


def draw_items(
    pool: Pool, count: int, dimensions: Collection[str], seed: int, taken: Collection[str] = ()
) -> pd.DataFrame:
    """None is `taken`, or holds a real word that gives one of these dimensions away."""
    known = [name for name in dimensions if name in pool.dimensions]
    sample = pool.sample
    fit = sample[~pool.giveaways.loc[sample.index, known].any(axis=1) & ~sample["word"].isin(taken)]
    if not 0 < count <= len(fit):
        raise SenseError(f"The pool {pool.name!r} can give 1 to {len(fit):,} words.", "count")
    rows = fit.iloc[generator(seed).permutation(len(fit))[:count]]
    ratings = {rating_column(name): rows[name] for name in known}
    items = pool.words.loc[rows.index].drop(columns="seed_word")
    return items.assign(**ratings).reset_index(drop=True)


def redraw(
    design: pd.DataFrame, words: Sequence[str], pool: Pool, seed: int, vetoed: Collection[str]
) -> tuple[pd.DataFrame, list[Replacement]]:
    """The design with another word wherever one of these stood."""
    own = set(design["word"])
    if strays := set(words) - own:
        raise SenseError(f"The study has no word {min(strays)!r}.")
    if not words:
        return design, []
    new = draw_items(pool, len(words), design["modality"].unique(), seed, own | {*vetoed})
    new, design = new.set_axis(words), design.copy()
    columns, places = design.columns.intersection(new.columns), design["word"].isin(words)
    design.loc[places, columns] = new.loc[design["word"][places], columns].set_axis(
        design.index[places]
    )
    made = [
        Replacement(word=word, replacement=other, question="each of its questions")
        for word, other in zip(words, new["word"], strict=True)
    ]
    return with_ratings(design), made


def with_ratings(design: pd.DataFrame) -> pd.DataFrame:
    """Each word's rating on the dimension that is asked, if the model knows them all."""
    columns = {name: rating_column(name) for name in design["modality"].unique()}
    if not {*columns.values()} <= {*design}:
        return design
    cases = [(design["modality"] == name, design[column]) for name, column in columns.items()]
    return design.assign(rating=design["rating"].case_when(cases))
