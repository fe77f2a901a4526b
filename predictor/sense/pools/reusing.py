"""A pool's words for another model, and a pool for another lab."""

from dataclasses import replace
from typing import cast

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.nonces.candidates import Candidates, Sources, find_candidates
from predictor.sense.nonces.verdicts import KEPT, WORDLIKE
from predictor.sense.pools.pool import Pool, load_pool
from predictor.sense.pools.wanted import pool_language
from predictor.sense.progress import Progress, silent
from predictor.sense.provenance import PoolRecord
from predictor.sense.words.languages import language_of
from predictor.sense.words.lexicon import installed_real_words

_ORIGIN = (
    *("language", "lexicon", "real_words", "seeds", "candidates"),
    *("generator", "wordlike", "funnel", "screened_for", "unchecked"),
)


def candidates_of(pool: Pool) -> Candidates:
    """A pool's words, for another model to rate."""
    kept = cast(PoolRecord, {key: x for key, x in pool.provenance.items() if key in _ORIGIN})
    provenance, table = kept | PoolRecord(words_from=pool.name), pool.words
    if pool.provenance.get("screened") or "extract" in pool.provenance:
        provenance.setdefault("screened_for", pool.provenance["model"])
        table = table.assign(sampled=pool.sampled)
    rejected = pd.DataFrame(columns=["filter", "evidence"], index=pd.Index([], name="word"))
    return Candidates(table, rejected, [], {}, provenance)


def words_for(pool: str | None, sources: Sources, progress: Progress = silent) -> Candidates:
    """The words of a stored `pool`, or else new ones."""
    if not pool:
        return find_candidates(sources, progress)
    if sources.candidates or sources.seeds or sources.lexicon or sources.real_words:
        raise SenseError("A stored pool's words are taken as they are. Give no lists with them.")
    pool_language(pool, sources.language)
    return candidates_of(load_pool(pool))


def portable(pool: Pool, progress: Progress = silent) -> Pool:
    """A new pool made fit to pass on: it needs no encoder, and quotes no list but the installed."""
    verdicts = pool.verdicts
    if verdicts is not None:
        # Most candidates fail on their looks, and running those filters again is quick.
        verdicts = verdicts[~verdicts["filter"].isin(WORDLIKE)]
        quotable = set(installed_real_words(language_of(pool.provenance)))
        quoted = verdicts["evidence"].map(quotable.__contains__)
        quoted |= verdicts["filter"].isin([KEPT, "offensive"])
        # A rejected word that is itself an entry of someone else's list would quote that list.
        own = verdicts["evidence"] == verdicts.index
        verdicts = verdicts.assign(evidence=verdicts["evidence"].where(quoted, ""))[quoted | ~own]
    stored = pool.ngram_ratings(pool.table["word"].tolist(), progress)
    provenance = pool.provenance | PoolRecord(portable=True)
    return replace(pool, provenance=provenance, stored_ngrams=stored, verdicts=verdicts)
