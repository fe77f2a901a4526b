"""Run a Hugging Face encoder on single words, close to the speed of the matrix multiplications."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import torch

from predictor.sense.embeddings.devices import asked_for, chosen_device
from predictor.sense.embeddings.pretrained import load_network, load_tokenizer
from predictor.sense.errors import SenseError, cause_of
from predictor.sense.grouping import grouped

BATCH_TOKENS = {"cpu": 1024, "cuda": 16384, "mps": 4096}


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
    """It runs the fast way, on a GPU or with packed layers, until that fails. Then the plain way.

    Packing rests on operations that are private to torch, and hides the weights from an encoder
    that reads them itself, as Mamba does.
    """

    def __init__(self, name: str, revision: str) -> None:
        self.name, self.revision, self.device = name, revision, chosen_device()
        self.tokenizer = load_tokenizer(name, revision)
        self.network, self.plain = load_network(name, revision), False
        self.width: int = self.network.config.hidden_size
        try:
            self._speed_up()
        except Exception as error:
            self._fall_back(error)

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
            size = max(1, BATCH_TOKENS[self.device.type] // length)
            for start in range(0, len(group), size):
                batch, ids = zip(*group[start : start + size], strict=True)
                yield list(batch), self._forward(ids, poolings)

    def _speed_up(self) -> None:
        self.network.to(self.device)
        if self.device.type == "cpu" and torch.backends.cpu.get_cpu_capability().startswith("AVX"):
            for path, layer in list(self.network.named_modules()):
                if type(layer) is torch.nn.Linear:
                    self.network.set_submodule(path, PackedLinear(layer))

    def _fall_back(self, error: Exception) -> None:
        if self.plain or (asked_for() and self.device.type != "cpu"):
            raise SenseError(
                f"The encoder {self.name} does not run on {self.device} ({cause_of(error)})."
            ) from error
        self.network = load_network(self.name, self.revision)
        self.device, self.plain = torch.device("cpu"), True

    def _forward(self, ids: Sequence[list[int]], poolings: Sequence[str]) -> np.ndarray:
        try:
            return self._run(ids, poolings)
        except Exception as error:
            self._fall_back(error)
        return self._forward(ids, poolings)

    def _run(self, ids: Sequence[list[int]], poolings: Sequence[str]) -> np.ndarray:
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
