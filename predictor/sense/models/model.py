"""A trained model: words in, ratings out."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import numpy as np

from predictor.sense.embeddings.encoders import Encoder
from predictor.sense.embeddings.static_vectors import StaticVectors
from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_WORD_LENGTH, MAX_WORDS
from predictor.sense.models.blending import blended
from predictor.sense.models.card import Card, Origin
from predictor.sense.models.heads import FormHead, Head, pack, unpack
from predictor.sense.models.lesson import Impression, Lesson, digests
from predictor.sense.models.store import DEFAULT_MODEL, MODELS, has_encoder
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.words.plain import normalise

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Source = Encoder | StaticVectors

CHUNK = 4096
"""Words rated at a time: enough to fill batches of one token length, in little memory."""

_STAGE, _WEIGHTS = "Rating words", "weights.safetensors"


@dataclass(frozen=True, repr=False)
class Model:
    card: Card
    encoder: Source
    heads: Sequence[Head]
    lessons: Sequence[Lesson] = ()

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
            seen = self.read(chunk, within(progress, start, len(chunk), len(distinct)))
            ratings[start : start + len(chunk)] = seen.ratings
            progress(_STAGE, start + len(chunk), len(distinct))
        rows = {word: row for row, word in enumerate(distinct)}
        return ratings[[rows.get(word, -1) for word in spellings]]

    def read(self, words: Sequence[str], progress: Progress = silent) -> Impression:
        """Of distinct words in their plain spelling."""
        vectors = self.encoder.embed(words, progress)
        heads = np.stack([head.predict(words, vectors) for head in self.heads], axis=1)
        seen = Impression(words, vectors, heads, blended(self.heads, heads))
        for lesson in self.lessons:
            seen = seen._replace(ratings=lesson.apply(seen))
        return seen

    def taught_by(self, words: Sequence[str]) -> np.ndarray:
        """Whether it has learned from a study's answers about each word."""
        return _among(words, self.lessons)

    def fitted_to(self, words: Sequence[str]) -> np.ndarray:
        """Whether each word taught it, or was in a lab's own norms, and so cannot test it."""
        return _among(words, [*self.heads, *self.lessons])

    def screen(self, words: Sequence[str]) -> np.ndarray | None:
        """Ratings from spelling alone, which cost microseconds. None without a form head."""
        form = next((head for head in self.heads if isinstance(head, FormHead)), None)
        if form is None:
            return None
        ratings = np.empty((len(words), len(self.dimensions)), np.float32)
        for start, chunk in chunks(words):
            rough = form.predict(plain := [normalise(word) for word in chunk])
            for lesson in self.lessons:
                rough = lesson.screen(plain, rough)
            ratings[start : start + len(chunk)] = rough
        return ratings

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """The token ids that the encoder sees in each word. Static vectors see none."""
        if not isinstance(self.encoder, Encoder):
            return [[] for _ in words]
        return [ids for _, chunk in chunks(words) for ids in self.encoder.pieces(chunk)]


def _among(words: Sequence[str], parts: Sequence[Head | Lesson]) -> np.ndarray:
    known = [part.weights["taught_by"] for part in parts if "taught_by" in part.weights]
    return np.isin(digests(words), np.concatenate(known)) if known else np.zeros(len(words), bool)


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
    parts = unpack(card["heads"], weights)
    heads = [part for part in parts if not isinstance(part, Lesson)]
    (encoder,) = card["encoders"]
    source = (Encoder if has_encoder(card) else StaticVectors)(**encoder)
    return Model(card, source, heads, parts[len(heads) :])


def save_model(
    name: str,
    origin: Origin,
    encoder: Source,
    heads: Sequence[Head | Lesson],
    figures: Mapping[str, "Figure"],
    last_step: LastStep = nullcontext,
) -> Model:
    """Its figures are drawn now, so that its page needs no plotting library."""
    from predictor.sense.plotting import save_figure

    weights, encoders = pack(heads), [asdict(encoder)]
    made = {"encoders": encoders, "heads": [head.spec for head in heads]}
    card = {"fingerprint": _fingerprint(encoders, weights), **origin, **made}
    with MODELS.adding(name, card, last_step) as draft:
        (draft / _WEIGHTS).write_bytes(weights)
        for stem, figure in figures.items():
            save_figure(figure, draft / stem)
    return load_model(name)


def _fingerprint(encoders: object, weights: bytes) -> str:
    return hashlib.sha256(json.dumps(encoders, sort_keys=True).encode() + weights).hexdigest()[:16]
