"""Our generator beside the `wuggy` package, both on Wuggy's English lexicon with 10 per seed.

We do every seed, reading the lexicon
included. The package does a random sample of the seeds that have 10 candidates, loading excluded:
on any other seed it would search until its time limit.
"""

import os
import random
import re
import resource
import time
from pathlib import Path
from types import SimpleNamespace

from benchmarks import needs
from predictor.sense.nonces.generator import generate
from predictor.sense.words.languages import ENGLISH
from predictor.sense.words.lexicon import WUGGY
from predictor.sense.words.lexicon_file import read_lexicon

try:
    from wuggy import BaseLanguagePlugin, WuggyGenerator
except ImportError:
    needs.skip("this needs the wuggy package.")

LEXICON = needs.downloaded(WUGGY)
SEGMENTS = SimpleNamespace(oncpattern=re.compile(f"(.*?)({ENGLISH.nucleus.pattern})(.*)"))


class English(BaseLanguagePlugin):
    """The package's English plug-in, over a local file."""

    default_data = os.path.relpath(LEXICON.resolve(), Path(__file__).resolve().parent)
    default_word_lexicon = default_neighbor_lexicon = default_lookup_lexicon = default_data

    def transform(self, input_sequence: str, frequency: int = 1) -> object:
        return self.pre_transform(input_sequence, frequency, SEGMENTS)


class WithoutNeighbours(English):
    def statistic_old20(self, *args: object) -> int:
        return 0

    statistic_ned1 = statistic_old20


def peer(plugin: English, seeds: list[str]) -> float:
    wuggy = WuggyGenerator()
    wuggy.load("english", plugin)
    start = time.process_time()
    found = wuggy.generate_classic(seeds)
    assert len(found) == 10 * len(seeds)
    return (time.process_time() - start) / len(seeds)


def main() -> None:
    start = time.process_time()
    lexicon = read_lexicon(LEXICON)
    table = generate(lexicon).table
    seconds = time.process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    ours = seconds / len(lexicon.words)
    print(
        f"{len(lexicon.words):,} seeds gave {table['word'].nunique():,} distinct words "
        f"in {seconds:.1f} CPU-s and {megabytes:.0f} MB.\n"
    )
    counts = table["seed_word"].value_counts()
    seeds = random.Random(0).sample(sorted(counts.index[counts == 10]), 500)
    print("| CPU-ms per seed | ours | wuggy | ratio |\n|---|--:|--:|--:|")
    for name, plugin, count in (
        ("as it ships", English(), 30),
        ("without neighbour statistics", WithoutNeighbours(), 500),
    ):
        theirs = peer(plugin, seeds[:count])
        print(f"| {name} | {1000 * ours:.3f} | {1000 * theirs:.1f} | {theirs / ours:,.0f}× |")


if __name__ == "__main__":
    main()
