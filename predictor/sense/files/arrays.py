"""Arrays as they are stored, with no pickle."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from predictor.sense.files.writing import replacing


def packed(words: Iterable[str]) -> np.ndarray:
    """As bytes, which can be stored among numbers."""
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpacked(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")


def kept(path: Path, compute: Callable[[], np.ndarray]) -> np.ndarray:
    """The array in this file, worked out first if it is not there."""
    if not path.exists():
        array = compute()
        with replacing(path) as draft:
            np.save(draft, array)
    return np.load(path)
