"""Run a Hugging Face encoder on single words, close to the speed of the matrix multiplications."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
import torch
import transformers

from predictor.sense.errors import SenseError
from predictor.sense.grouping import grouped

BATCH_TOKENS = {"cpu": 1024, "cuda": 16384, "mps": 4096}
_SMALLEST_VOCABULARY = 20


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


class PackedLinear(torch.nn.Module):
    """A linear layer on oneDNN, with its weights laid out once for the processor.

    Torch's default, MKL, leaves AVX-512 unused on AMD processors and so runs at half speed.
    """

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight, BATCH_TOKENS["cpu"])
        self.bias = linear.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return torch.ops.mkldnn._linear_pointwise(inputs, self.weight, self.bias, "none", [], "")


class Transformer:
    def __init__(self, name: str, revision: str) -> None:
        self.device = best_device()
        self.tokenizer = load_tokenizer(name, revision)
        network = _pretrained(_network, name, revision)
        self.network = network.eval().requires_grad_(False).to(self.device)
        self.width: int = network.config.hidden_size
        if self.device == "cpu" and torch.backends.cpu.get_cpu_capability().startswith("AVX"):
            for path, layer in list(network.named_modules()):
                if type(layer) is torch.nn.Linear:
                    network.set_submodule(path, PackedLinear(layer))

    def encode(
        self, words: Sequence[str], poolings: Sequence[str]
    ) -> Iterator[tuple[list[str], np.ndarray]]:
        """Batches of words with their vectors, shaped (pooling, word, width).

        The words of a batch have the same number of tokens, so no work goes into padding.
        A word with no token that the encoder knows, such as an emoji, gets NaN.
        """
        tokens = self.tokenizer(list(words), truncation=True, return_attention_mask=False)
        special = set(self.tokenizer.all_special_ids)
        pairs = zip(words, tokens["input_ids"], strict=True)
        by_length = grouped(pairs, lambda pair: 0 if special.issuperset(pair[1]) else len(pair[1]))
        if unknown := [word for word, _ in by_length.pop(0, [])]:
            yield unknown, np.full((len(poolings), len(unknown), self.width), np.nan, np.float32)
        for length, group in by_length.items():
            size = max(1, BATCH_TOKENS[self.device] // length)
            for start in range(0, len(group), size):
                batch, ids = zip(*group[start : start + size], strict=True)
                yield list(batch), self._forward(ids, poolings)

    def _forward(self, ids: Sequence[list[int]], poolings: Sequence[str]) -> np.ndarray:
        with torch.inference_mode():
            output = self.network(
                input_ids=torch.tensor(ids, device=self.device),
                output_hidden_states=any(":" in pooling for pooling in poolings),
            )
            return torch.stack([self._pool(output, pooling) for pooling in poolings]).cpu().numpy()

    def _pool(self, output: Any, pooling: str) -> torch.Tensor:
        if pooling == "cls" and self.tokenizer.cls_token:
            return output.last_hidden_state[:, 0]
        if layer := pooling.partition(":")[2]:
            return output.hidden_states[min(int(layer), len(output.hidden_states) - 1)].mean(1)
        return output.last_hidden_state.mean(1)


@lru_cache(maxsize=2)
def load_transformer(name: str, revision: str) -> Transformer:
    return Transformer(name, revision)


@lru_cache(maxsize=2)
def load_tokenizer(name: str, revision: str) -> Any:
    return _pretrained(_tokenizer, name, revision)


def _tokenizer(name: str, **options: Any) -> Any:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    # Without its vocabulary file, a tokenizer loads all the same and knows no word.
    if len(tokenizer) < len(tokenizer.all_special_ids) + _SMALLEST_VOCABULARY:
        raise ValueError("it has no vocabulary")
    return tokenizer


def _network(name: str, **options: Any) -> Any:
    network = transformers.AutoModel.from_pretrained(name, dtype=torch.float32, **options)
    network = network.get_encoder() if network.config.is_encoder_decoder else network
    if network.main_input_name != "input_ids":
        raise ValueError("it does not read text")
    return network


def _pretrained(load: Callable[..., Any], name: str, revision: str) -> Any:
    """A pinned revision never changes, so Hugging Face is asked only when no copy is here."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options = {"revision": revision, "trust_remote_code": False}
    try:
        with suppress(Exception):
            return load(name, local_files_only=True, **options)
        return load(name, **options)
    except Exception as error:  # the loaders raise a different error for each kind of fault
        cause = str(error).strip().partition("\n")[0]
        raise SenseError(
            f"Could not load the encoder {name} ({cause}). "
            "An encoder's first use needs an internet connection, to download it from Hugging Face."
        ) from error
