"""A pool: filtered nonce words with their exact ratings, for stimuli to be chosen from."""

import gzip
import zlib
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.files.arrays import packed, unpacked
from predictor.sense.pools.store import POOLS, SHIPPED_POOL, VERDICTS
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.provenance import PoolRecord
from predictor.sense.words.ngrams import ngrams

MEASURES = ("old20", "bigram", "wordlikeness")
"""A pool from release 0.1.0 lacks the last."""
WORD_COLUMNS = ("word", "seed_word", *MEASURES)
_ARRAYS = "words.npz"
_BEST_SHOWN = 5


@dataclass(frozen=True)
class Pool:
    table: pd.DataFrame
    """`WORD_COLUMNS`, then the model's exact rating on each dimension."""
    giveaways: pd.DataFrame
    """For each word and dimension, whether a real word inside it gives the answer away."""
    provenance: PoolRecord = field(default_factory=PoolRecord)
    sampled: np.ndarray | None = None
    """Which words were drawn at random and not for their ratings. None means all of them."""
    stored_ngrams: pd.DataFrame | None = None
    verdicts: pd.DataFrame | None = None
    """On a new pool: the `filter` and `evidence` for each word, to be stored for `why`."""
    name: str = ""
    resemblance: pd.DataFrame | None = None
    """For each word and dimension, how much it recalls a real word that rates high."""
    recalls: pd.DataFrame | None = None
    """That real word. A pool from release 0.1.0 has neither."""

    @property
    def words(self) -> pd.DataFrame:
        """The table without its ratings."""
        return self.table.drop(columns=list(self.dimensions))

    def on(self, dimension: str) -> pd.DataFrame:
        """The words, with all that is known of them on one dimension: a design's columns."""
        facts = {
            "rating": self.table,
            "giveaway": self.giveaways if self._marked else None,
            "resemblance": self.resemblance,
            "recalls": self.recalls,
        }
        known = {name: table[dimension] for name, table in facts.items() if table is not None}
        return self.words.fillna({"seed_word": ""}).assign(**known)

    @property
    def _marked(self) -> bool:
        return "giveaways" not in self.provenance.get("unchecked", ())

    @property
    def dimensions(self) -> tuple[str, ...]:
        return tuple(self.giveaways.columns)

    @property
    def sample(self) -> pd.DataFrame:
        """The rows that stand for the candidates as a whole."""
        return self.table if self.sampled is None else self.table[self.sampled]

    def listing(self) -> pd.DataFrame:
        """The table for a spreadsheet: rounded, with the dimensions that each word gives away."""
        if not self._marked:
            return self.table.round(6)
        names = np.array(self.dimensions)
        given_away = [" ".join(names[row]) for row in self.giveaways.to_numpy()]
        return self.table.round(6).assign(giveaway_for=given_away)

    def ngram_ratings(self, words: Iterable[str], progress: Progress = silent) -> pd.DataFrame:
        """The ratings of the words' n-grams. Those that are not stored take the pool's model."""
        wanted = pd.Index(sorted({gram for word in words for gram in ngrams(word)}), name="ngram")
        ratings = pd.DataFrame(np.nan, wanted, list(self.dimensions))
        missing = wanted
        if self.stored_ngrams is not None:
            ratings = self.stored_ngrams.reindex(wanted)
            missing = wanted.difference(self.stored_ngrams.index)
        if len(missing):
            ratings.loc[missing] = self._rate(missing.tolist(), progress)
        return ratings

    def _rate(self, words: list[str], progress: Progress) -> np.ndarray:
        from predictor.sense.models.model import load_model

        model = load_model(self.provenance["model"])
        if model.fingerprint != self.provenance["model_fingerprint"]:
            raise SenseError(
                f"The model {model.name!r} has changed since it rated this pool. Make a new pool."
            )
        return model.rate(words, progress).astype(float)

    def save(self, name: str, last_step: LastStep = nullcontext) -> "Pool":
        """Store the pool, whole or not at all."""
        shown = {"words": len(self.table), "dimensions": self.dimensions, "best": self._best()}
        with POOLS.adding(name, {**self.provenance, **shown}, last_step) as draft:
            np.savez_compressed(draft / _ARRAYS, allow_pickle=False, **self._arrays())
            if self.verdicts is not None:
                rows = self.verdicts.reset_index().to_numpy().tolist()
                text = "\n".join(["", *sorted(map("\t".join, rows)), ""])
                (draft / VERDICTS).write_bytes(gzip.compress(text.encode(), 6, mtime=0))
        return replace(self, name=name, provenance=POOLS.read(name))

    def _best(self) -> dict[str, list[str]]:
        """Each dimension's highest words that are no giveaways, for the pool's page."""
        return {
            name: self.table[~marked].nlargest(_BEST_SHOWN, name)["word"].tolist()
            for name, marked in zip(self.dimensions, self.giveaways.to_numpy(bool).T, strict=True)
        }

    def _arrays(self) -> dict[str, np.ndarray]:
        arrays = {
            "word": packed(self.table["word"]),
            "seed_word": packed(self.table["seed_word"]),
            **{name: self.table[name].to_numpy(float) for name in MEASURES if name in self.table},
            "ratings": self.table[list(self.dimensions)].to_numpy(np.float32),
            "giveaways": self.giveaways.to_numpy(bool),
        }
        if self.resemblance is not None and self.recalls is not None:
            places, reals = pd.factorize(self.recalls.to_numpy().ravel())
            arrays["resemblance"] = self.resemblance.to_numpy(np.float32)
            arrays["recalls"], arrays["real"] = places.astype(np.int32), packed(reals)
        if self.sampled is not None:
            arrays["sampled"] = self.sampled
        if self.stored_ngrams is not None:
            arrays["ngram"] = packed(self.stored_ngrams.index)
            arrays["ngram_ratings"] = self.stored_ngrams.to_numpy(np.float32)
        return arrays


def load_pool(name: str = SHIPPED_POOL) -> Pool:
    """A stored pool, by the name that `pool` gave it, or else the shipped one."""
    provenance = POOLS.read(name)
    dimensions = list(provenance["dimensions"])
    try:
        with np.load(POOLS.folder(name) / _ARRAYS) as file:
            arrays = dict(file)
    except (BadZipFile, EOFError, OSError, ValueError, zlib.error) as error:
        raise POOLS.damaged(name) from error
    table = pd.DataFrame({column: unpacked(arrays[column]) for column in ("word", "seed_word")})
    table = table.assign(**{name: arrays[name] for name in MEASURES if name in arrays})
    table[dimensions] = arrays["ratings"].astype(float)
    stored = None
    if "ngram" in arrays:
        index = pd.Index(unpacked(arrays["ngram"]), name="ngram")
        stored = pd.DataFrame(arrays["ngram_ratings"].astype(float), index, dimensions)
    giveaways = pd.DataFrame(arrays["giveaways"], columns=dimensions)
    pool = Pool(table, giveaways, provenance, arrays.get("sampled"), stored, name=name)
    if "resemblance" not in arrays:
        return pool
    reals = np.array(unpacked(arrays["real"]), dtype=object)[arrays["recalls"]]
    return replace(
        pool,
        resemblance=pd.DataFrame(arrays["resemblance"].astype(float).round(1), columns=dimensions),
        recalls=pd.DataFrame(reals.reshape(giveaways.shape), columns=dimensions),
    )
