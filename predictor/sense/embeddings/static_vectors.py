"""GloVe and word2vec files, in text or binary form. A word that they lack has no vector."""

import mmap
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from predictor.sense.embeddings.vector_store import VectorStore
from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import file_hash
from predictor.sense.files.home import folder
from predictor.sense.files.reading import Reading
from predictor.sense.files.writing import replacing
from predictor.sense.progress import Progress, silent
from predictor.sense.words.plain import normalise

_HEADER = re.compile(rb"\s*(\d+) (\d+)[ \r]*\n")
_NUMBER = re.compile(rb"[+-]?\.?\d[\d.eE+-]*")
_BOM = b"\xef\xbb\xbf"


@dataclass(frozen=True)
class StaticVectors:
    name: str
    sha256: str
    width: int

    @classmethod
    def read(cls, path: Path, progress: Progress = silent) -> "StaticVectors":
        """Copy a file's vectors into the data folder, so that models outlive the file."""
        reading = Reading(path.name, unit="vectors")
        try:
            with path.open("rb") as f, mmap.mmap(f.fileno(), 0, access=mmap.ACCESS_READ) as data:
                vectors = cls(path.name, file_hash(path), len(next(_entries(data))[1]))
                reading.notes.append(f"Each has {vectors.width:,} numbers.")
                if vectors._path.exists():
                    reading.done(VectorStore(vectors._path).count())
                else:
                    with replacing(vectors._path) as draft:
                        _copy(data, VectorStore(draft), reading, progress)
        except (ValueError, StopIteration) as error:
            raise SenseError(
                f"{path.name} is not a whole, unzipped GloVe or word2vec file: "
                f"{str(error) or 'it has no vectors'}."
            ) from error
        return vectors

    @property
    def label(self) -> str:
        return self.name

    def embed(
        self, words: Sequence[str], progress: Progress = silent, keep: bool = False
    ) -> np.ndarray:
        """Shaped (word, 1, width). A phrase is the mean of its words, or NaN if one is missing."""
        if not self._path.exists():
            raise SenseError(f"The vectors of {self.name} are gone. Train on that file again.")
        tokens = list({token for word in words for token in word.split()})
        found = VectorStore(self._path).get(tokens)
        rows = np.full((len(words), 1, self.width), np.nan, np.float32)
        for row, word in enumerate(words):
            if all(token in found for token in word.split()):
                rows[row] = np.mean([found[token] for token in word.split()], axis=0)
        return rows

    @property
    def _path(self) -> Path:
        return folder("vectors") / f"{self.sha256}.sqlite3"


def _copy(data: mmap.mmap, store: VectorStore, reading: Reading, progress: Progress) -> None:
    stage, counts = f"Reading {reading.file}", Counter[bool]()

    def entries(lower_case: bool) -> Iterator[tuple[str, np.ndarray]]:
        for number, (word, vector) in enumerate(_entries(data)):
            if number % 5000 == 0:
                progress(stage, data.tell() + (0 if lower_case else len(data)), 2 * len(data))
            if (word == word.lower()) == lower_case:
                counts[bool(word := normalise(word))] += 1
                if word:
                    yield word, vector

    # The first vector stored for a word stays, so "apple" wins over "Apple".
    store.put(entries(lower_case=True), keep=True)
    store.put(entries(lower_case=False), keep=True)
    kept = store.count()
    reading.leave_out(counts[False], "whose word is blank")
    reading.leave_out(counts[True] - kept, "that repeat a word, perhaps in capitals", harmless=True)
    reading.done(kept)


def _entries(data: mmap.mmap) -> Iterator[tuple[str, np.ndarray]]:
    start = len(_BOM) if data[: len(_BOM)] == _BOM else 0
    header = _HEADER.match(data[start : start + 50])
    data.seek(start + (header.end() if header else 0))
    if header and not _is_text(data, int(header[2])):
        return _binary_entries(data, int(header[1]), int(header[2]))
    return _text_entries(data, int(header[2]) if header else 0)


def _is_text(data: mmap.mmap, width: int) -> bool:
    line = data[data.tell() : data.tell() + 40 * width + 1000].split(b"\n")[0]
    values = _fields(line, width)[1:]
    return len(values) == width and all(map(_NUMBER.fullmatch, values))


def _fields(line: bytes, width: int) -> list[bytes]:
    """The word and its numbers. A few of fastText's words are white space."""
    fields = line.split()
    is_blank = fields and line[:1].isspace() and _NUMBER.fullmatch(fields[0])
    return [b"", *fields] if is_blank and width in (0, len(fields)) else fields


def _text_entries(data: mmap.mmap, width: int) -> Iterator[tuple[str, np.ndarray]]:
    for number, line in enumerate(iter(data.readline, b""), 1):
        if not (fields := _fields(line, width)):
            continue
        width = width or len(fields) - 1
        try:
            vector = np.array(fields[-width:], np.float32)
        except ValueError:
            vector = np.empty(0, np.float32)
        # Some GloVe "words" hold spaces, but a number after the first field is a value too many.
        too_long = any(map(_NUMBER.fullmatch, fields[1:-width]))
        if too_long or not (0 < len(vector) == width < len(fields) and np.isfinite(vector).all()):
            raise ValueError(f"entry {number} is not a word followed by its numbers")
        yield b" ".join(fields[:-width]).decode(errors="replace"), vector


def _binary_entries(data: mmap.mmap, count: int, width: int) -> Iterator[tuple[str, np.ndarray]]:
    for number in range(count):
        end = data.find(b" ")
        if end < 0 or end + 1 + 4 * width > len(data):
            raise ValueError(f"it ends after {number:,} of its {count:,} words")
        word = data.read(end + 1 - data.tell()).strip().decode(errors="replace")
        yield word, np.frombuffer(data.read(4 * width), "<f4")
