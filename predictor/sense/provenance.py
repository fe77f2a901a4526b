"""The records of how norms, pools and stimuli came about. They are stored as JSON."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from predictor.sense.files.downloads import file_hash


class Source(TypedDict, total=False):
    """A file, or the installed lists, which have no hash."""

    name: str
    sha256: str


class NormsRecord(TypedDict, total=False):
    file: str
    sha256: str
    words: int
    columns: dict[str, str]
    scales: dict[str, list[float]]
    """Each dimension's ends. Release 0.1.0 recorded one `scale` for all."""
    notes: list[str]
    missing: int
    """Words that a model's training left out, for want of a vector."""


class Funnel(TypedDict):
    candidates: int
    removed: dict[str, int]


class Extract(TypedDict):
    words: int
    """How many the whole pool had."""
    floors: dict[str, float]
    """On each dimension, every word that rated above this was kept."""


class PoolRecord(TypedDict, total=False):
    """It grows as candidates are found, rated and stored."""

    language: str
    unchecked: dict[str, str]
    """The checks that its language did not allow, each with what it would have looked for."""
    lexicon: Source
    real_words: list[Source]
    seeds: Source
    candidates: Source
    generator: dict[str, int]
    forms: list[str]
    wordlike: dict[str, float]
    """The limits of the word-likeness filters, if they ran."""
    words_from: str
    funnel: Funnel
    barren: list[str]

    model: str
    model_fingerprint: str
    model_learned: bool
    """It has learned from a study, whose words the pool therefore lacks."""
    no_real_ratings: list[str]
    """Dimensions that it learned there, on which no real word can be told to be a giveaway."""
    screened: bool
    screened_for: str
    """The model that the screen served, if another has since rated its words."""
    sampled: int
    measures: list[str]
    """What is known of each word, for matching. Release 0.1.0 had OLD20 and bigrams alone."""
    resemblance_limit: float
    giveaways: dict[str, int]
    giveaway_norms: NormsRecord | None
    giveaways_any: int
    portable: bool
    usual: str
    """The release that made it for a design in its language, and whose designs go on using it."""
    extract: Extract
    created: str

    name: str
    shipped: bool
    words: int
    dimensions: Sequence[str]
    best: dict[str, list[str]]


class Replacement(TypedDict):
    word: str
    replacement: str
    question: str


class Composed(TypedDict, total=False):
    source: str
    """Of the items: file, pasted, media or pool. A pool's are drawn at random."""
    file: Source
    items: int
    made_up: bool
    """Present if they are known to be made-up words."""
    set_size: int
    rounds: int
    """In how many of a dimension's questions each item stands."""
    meetings: list[int]
    """The fewest and the most sets that two items share."""


class StimuliRecord(TypedDict, total=False):
    """A design from a file has `imported` alone. Only words that a model chose have a `preset`."""

    imported: dict[str, str]
    composed: Composed
    language: str
    preset: str
    seed: int
    settings: dict[str, object]
    constraints: dict[str, float]
    pool: PoolRecord
    model: str
    planned: dict[str, int]
    """The `people` that it was designed for, and the `questions` per modality that were sought."""
    excluded: list[str]
    """Earlier studies' words, which this one leaves out with their near twins."""
    vetoes: list[Replacement]
    knock_on: list[Replacement]
    veto_pool: PoolRecord
    """Where replacements came from, if the pool had been rebuilt since the words were chosen."""
    software: dict[str, str]


def source_of(file: PathLike[str] | str) -> Source:
    return {"name": Path(file).name, "sha256": file_hash(Path(file))}


def language_code(record: Mapping[str, Any]) -> str:
    """The language of the words of a pool or a stimulus set. Release 0.1.0 knew only English.

    >>> language_code({"pool": {"language": "it"}}), language_code({})
    ('it', 'en')
    """
    return record.get("language") or record.get("pool", {}).get("language", "en")
