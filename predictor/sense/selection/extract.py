"""The small part of a pool that gives the same studies as the whole under the paper's rule."""

from dataclasses import fields, replace

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.pools.pool import Pool
from predictor.sense.provenance import Extract, PoolRecord
from predictor.sense.selection.eligible import Eligible
from predictor.sense.selection.paper_rule import HAT, at_random

BEST = 300
"""Targets kept for each modality: twice what 50 questions take."""
DRAWN = 3 * HAT // 2
"""Distractors kept for each, with room for those that vetoes and earlier studies rule out."""


def paper_extract(pool: Pool) -> Pool:
    """Each modality's best words and its random draw of distractors, and a sample for ranks."""
    if pool.provenance.get("screened") or "extract" in pool.provenance:
        raise SenseError(
            f"The pool {pool.name!r} has only some of its candidates. Make one with --exhaustive."
        )
    words, candidates = pool.table["word"], Eligible(pool, "paper")
    kept = words.isin(at_random(pool.table, DRAWN)["word"])
    sampled, floors = kept.to_numpy(copy=True), {}
    for name in pool.dimensions:
        best = words.index.isin(pool.table[name].nlargest(BEST, keep="all").index)
        floors[name] = float(np.max(pool.table[name][~best].to_numpy(), initial=0))
        kept |= best | words.isin(at_random(candidates.for_modality(name)[1], DRAWN)["word"])
    rows = kept.to_numpy()
    parts = {
        field.name: table[rows].reset_index(drop=True)
        for field in fields(pool)
        if isinstance(table := getattr(pool, field.name), pd.DataFrame)
        and table.index.equals(words.index)
    }
    marks = parts["giveaways"]
    provenance = pool.provenance | PoolRecord(
        extract=Extract(words=len(words), floors=floors),
        sampled=int(sampled.sum()),
        giveaways=marks.sum().to_dict(),
        giveaways_any=int(marks.any(axis=1).sum()),
    )
    provenance.pop("name", None)
    provenance.pop("shipped", None)
    return replace(pool, **parts, provenance=provenance, sampled=sampled[rows], name="")
