"""Words to vectors with a Hugging Face encoder, through a cache on disk."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from predictor.sense.embeddings.names import MINILM, PINNED
from predictor.sense.embeddings.vector_store import VectorStore
from predictor.sense.errors import SenseError
from predictor.sense.files.downloads import file_hash
from predictor.sense.files.home import folder
from predictor.sense.installed import require_torch
from predictor.sense.progress import Progress, silent

_WORDS_PER_SAVE = 1000


@dataclass(frozen=True)
class Encoder:
    name: str
    revision: str
    poolings: Sequence[str]
    """Each is `cls`, `mean` over the last layer's tokens, or `mean:4` over layer 4's."""

    @classmethod
    def pin(cls, name: str, poolings: Sequence[str]) -> "Encoder":
        """A Hugging Face name or a local folder, fixed at what it holds now."""
        if (Path(name) / "config.json").is_file():
            return cls(str(Path(name).resolve()), _folder_revision(Path(name)), poolings)
        return cls(name, PINNED.get(name) or _hub_revision(name), poolings)

    @property
    def label(self) -> str:
        return Path(self.name).name

    def embed(
        self, words: Sequence[str], progress: Progress = silent, keep: bool = False
    ) -> np.ndarray:
        """Shaped (word, pooling, width). With `keep`, new vectors never leave the cache."""
        stores = [self._store(pooling) for pooling in self.poolings]
        found = [store.get(words) for store in stores]
        new = [word for word in dict.fromkeys(words) if any(word not in have for have in found)]
        done, unsaved = 0, []
        for batch, vectors in self._encode(new, progress) if new else ():
            for have, pooled in zip(found, vectors, strict=True):
                have.update(zip(batch, pooled, strict=True))
            done += len(batch)
            unsaved += batch
            # Saving along the way lets interrupted work resume.
            if len(unsaved) >= _WORDS_PER_SAVE or done == len(new):
                for store, have in zip(stores, found, strict=True):
                    store.put(((word, have[word]) for word in unsaved), keep)
                unsaved = []
            progress(f"Encoding with {self.label}", done, len(new))
        return np.array([[have[word] for have in found] for word in words])

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """Each word's token ids, without the special tokens."""
        require_torch()
        from predictor.sense.embeddings.pretrained import load_tokenizer

        tokenizer = load_tokenizer(self.name, self.revision)
        return tokenizer(list(words), add_special_tokens=False)["input_ids"]

    def _encode(self, words: list[str], progress: Progress) -> Iterator[tuple[list, np.ndarray]]:
        require_torch()
        progress(f"Loading {self.label} (a download, the first time)", 0, 1)
        from predictor.sense.embeddings.transformer import load_transformer

        if Path(self.name).is_absolute() and _folder_revision(Path(self.name)) != self.revision:
            raise SenseError(f"The encoder in {self.name} has changed or moved since training.")
        return load_transformer(self.name, self.revision).encode(words, self.poolings)

    def _store(self, pooling: str) -> VectorStore:
        filename = f"{self.revision[:16]}.{pooling.replace(':', '')}.sqlite3"
        return VectorStore(folder("cache", "embeddings", self.label) / filename)


def _folder_revision(path: Path) -> str:
    hashes = [file_hash(file) for file in sorted(path.glob("[!.]*")) if file.is_file()]
    return hashlib.sha256("".join(hashes).encode()).hexdigest()


def _hub_revision(name: str) -> str:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, "config.json")).parent.name
    except (OSError, ValueError) as error:
        raise SenseError(
            f"Could not find the encoder {name!r}. Give a folder, or a name on Hugging Face such "
            f"as {MINILM}, and check the internet connection."
        ) from error
