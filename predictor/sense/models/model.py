"""A trained model: words in, ratings out."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass

import numpy as np

from predictor.sense.embeddings.encoders import Encoder
from predictor.sense.embeddings.static_vectors import StaticVectors
from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_WORD_LENGTH, MAX_WORDS
from predictor.sense.models.card import Card, Training
from predictor.sense.models.heads import FormHead, Head, pack, unpack
from predictor.sense.models.store import DEFAULT_MODEL, MODELS
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.words.plain import normalise

Source = Encoder | StaticVectors

CHUNK = 4096
"""Words rated at a time: enough to fill batches of one token length, in little memory."""

_STAGE, _WEIGHTS = "Rating words", "weights.safetensors"


@dataclass(frozen=True, repr=False)
class Model:
    card: Card
    encoder: Source
    heads: Sequence[Head]

    def __repr__(self) -> str:
        return f"<Model {self.name}>"

    @property
    def name(self) -> str:
        return self.card["name"]

    @property
    def dimensions(self) -> tuple[str, ...]:
        return tuple(self.card["dimensions"])

    @property
    def fingerprint(self) -> str:
        """A hash of the weights and encoder, which are all that the ratings depend on."""
        return self.card["fingerprint"]

    def rate(self, words: Sequence[str], progress: Progress = silent) -> np.ndarray:
        """A row per word and a column per dimension, in [0, 1]. NaN where a word is missing."""
        check_words(words)
        spellings = [normalise(word) for word in words]
        distinct = [word for word in dict.fromkeys(spellings) if word]
        ratings = np.full((len(distinct) + 1, len(self.dimensions)), np.nan, np.float32)
        for start, chunk in chunks(distinct):
            vectors = self.encoder.embed(chunk, within(progress, start, len(chunk), len(distinct)))
            ratings[start : start + len(chunk)] = mean_rating(self.heads, chunk, vectors)
            progress(_STAGE, start + len(chunk), len(distinct))
        rows = {word: row for row, word in enumerate(distinct)}
        return ratings[[rows.get(word, -1) for word in spellings]]

    def screen(self, words: Sequence[str]) -> np.ndarray | None:
        """The form head's ratings alone, which cost microseconds. None if the model has none."""
        form = next((head for head in self.heads if isinstance(head, FormHead)), None)
        if form is None:
            return None
        ratings = np.empty((len(words), len(self.dimensions)), np.float32)
        for start, chunk in chunks(words):
            ratings[start : start + len(chunk)] = form.predict([normalise(word) for word in chunk])
        return ratings

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """The token ids that the encoder sees in each word. Static vectors see none."""
        if not isinstance(self.encoder, Encoder):
            return [[] for _ in words]
        return [ids for _, chunk in chunks(words) for ids in self.encoder.pieces(chunk)]


def chunks(words: Sequence[str]) -> Iterator[tuple[int, Sequence[str]]]:
    return ((start, words[start : start + CHUNK]) for start in range(0, len(words), CHUNK))


def within(progress: Progress, start: int, share: int, words: int) -> Progress:
    """Report a step as its share of rating `words` words, so that one bar covers them all."""

    def report(stage: str, done: int, total: int) -> None:
        if start or done:
            progress(_STAGE, start + share * done // total, words)
        else:
            progress(stage, 0, words)  # loading the encoder, which may mean a long download

    return report


def mean_rating(heads: Sequence[Head], words: Sequence[str], vectors: np.ndarray) -> np.ndarray:
    return np.mean([head.predict(words, vectors) for head in heads], axis=0)


def check_words(words: Sequence[str]) -> None:
    if len(words) > MAX_WORDS:
        raise SenseError(f"That is {len(words):,} words. The limit is {MAX_WORDS:,} at a time.")
    if re.search("[\ud800-\udfff]", "".join(words)):
        raise SenseError("A word is not valid text. Put the words in a file and give that.")
    if len(longest := max(words, key=len, default="")) > MAX_WORD_LENGTH:
        raise SenseError(
            f"“{longest[:20]}…” is longer than {MAX_WORD_LENGTH} characters. "
            "Give one word or phrase per line."
        )


def load_model(name: str = DEFAULT_MODEL) -> Model:
    """A shipped or trained model. Its encoder loads only when a word is not in the cache."""
    card = MODELS.read(name)
    weights = (MODELS.folder(name) / _WEIGHTS).read_bytes()
    if _fingerprint(card["encoders"], weights) != card["fingerprint"]:
        raise MODELS.damaged(name)
    heads = unpack(card["heads"], weights)
    (encoder,) = card["encoders"]
    return Model(card, (Encoder if "revision" in encoder else StaticVectors)(**encoder), heads)


def save_model(
    name: str,
    training: Training,
    encoder: Source,
    heads: Sequence[Head],
    last_step: LastStep = nullcontext,
) -> None:
    """Its figure is drawn now, so that its page needs no plotting library."""
    from predictor.sense.models.figure import error_figure
    from predictor.sense.plotting import save_figure

    weights, encoders = pack(heads), [asdict(encoder)]
    made = {"encoders": encoders, "heads": [head.spec for head in heads]}
    card = {"fingerprint": _fingerprint(encoders, weights), **training, **made}
    with MODELS.adding(name, card, last_step) as draft:
        (draft / _WEIGHTS).write_bytes(weights)
        save_figure(error_figure(training["test"]), draft / "errors")


def _fingerprint(encoders: object, weights: bytes) -> str:
    return hashlib.sha256(json.dumps(encoders, sort_keys=True).encode() + weights).hexdigest()[:16]
