"""Words encoded per second with BERT, beside plain `transformers` and the processor's limit."""

import os
import random
import tempfile
import time
from collections.abc import Callable

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from benchmarks import needs
from predictor.sense.embeddings.encoders import Encoder
from predictor.sense.embeddings.names import BERT
from predictor.sense.embeddings.transformer import PackedLinear
from predictor.sense.norms import LANCASTER, load_norms

WORDS = 3000
ONE_AT_A_TIME = 200
PADDED_BATCH = 128


def timed(work: Callable[[], object]) -> tuple[float, np.ndarray]:
    """Wall time, since both sides use every core."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, np.asarray(result)


def peak_flops() -> float:
    """The best rate of a large float32 multiplication, on either of torch's two libraries."""
    layer, inputs = torch.nn.Linear(768, 3072).requires_grad_(False), torch.randn(2048, 768)
    kernels = [layer, PackedLinear(layer)]
    seconds = min(timed(lambda k=kernel: k(inputs))[0] for kernel in kernels for _ in range(15))
    return 2 * 2048 * 768 * 3072 / seconds


@torch.inference_mode()
def main() -> None:
    norms = load_norms(needs.downloaded(LANCASTER))
    words = random.Random(0).sample(list(norms.table.index), WORDS)
    encoder = Encoder.pin(BERT, ["cls"])
    tokenizer = AutoTokenizer.from_pretrained(BERT, revision=encoder.revision)
    network = AutoModel.from_pretrained(BERT, revision=encoder.revision)

    def plain(some: list[str], size: int) -> torch.Tensor:
        batches = (some[start : start + size] for start in range(0, len(some), size))
        inputs = (tokenizer(batch, padding=True, return_tensors="pt") for batch in batches)
        return torch.cat([network(**tokens).last_hidden_state[:, 0] for tokens in inputs])

    encoder.embed(["warm up"])
    plain(["warm up"], 1)
    seconds, vectors = timed(lambda: encoder.embed(words)[:, 0])
    ours, by_word = WORDS / seconds, dict(zip(words, vectors, strict=True))

    print("| Peer | Ours, words/s | Peer, words/s | Ratio | Largest difference |")
    print("|---|---|---|---|---|")
    for name, some, size in [
        ("one word at a time", words[:ONE_AT_A_TIME], 1),
        (f"padded batches of {PADDED_BATCH}", words, PADDED_BATCH),
        ("padded batches, sorted by length", sorted(words, key=len), PADDED_BATCH),
    ]:
        seconds, theirs = timed(lambda some=some, size=size: plain(some, size))
        peer = len(some) / seconds
        difference = np.abs(theirs - [by_word[word] for word in some]).max()
        print(f"| `transformers`, {name} | {ours:.0f} | {peer:.0f} | {ours / peer:.1f} ", end="")
        print(f"| {difference:.0e} |")

    tokens = np.mean([len(ids) for ids in tokenizer(words)["input_ids"]])
    weights = sum(p.numel() for p in network.encoder.parameters() if p.ndim == 2)
    peak = peak_flops()
    limit = peak / (2 * weights * tokens)
    print(f"| the matrix-multiply limit, {peak / 1e9:.0f} GFLOP/s ", end="")
    print(f"| {ours:.0f} | {limit:.0f} | {ours / limit:.2f} | |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SENSE_HOME"] = home  # an empty cache, which our time includes writing to
        main()
