"""Nonce words by Wuggy's classic method (Keuleers and Brysbaert 2010)."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import pandas as pd

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_CANDIDATES, MAX_PER_SEED
from predictor.sense.nonces.transitions import Chain, Segments
from predictor.sense.progress import Progress, silent
from predictor.sense.wording import counted
from predictor.sense.words.lexicon import Lexicon
from predictor.sense.words.plain import normalise

_BATCH = 500


@dataclass(frozen=True)
class Generated:
    table: pd.DataFrame
    """`word` and `seed_word`, by seed, nearest first. Two seeds may give the same word."""
    barren: dict[str, str]
    """Each seed that gave nothing, with the reason."""


def generate(
    lexicon: Lexicon,
    seeds: Iterable[str] | None = None,
    per_seed: int = 10,
    seed: int = 0,
    progress: Progress = silent,
) -> Generated:
    """Up to `per_seed` candidates for each seed word; by default the seeds are the lexicon.

    A seed word's candidates depend on the lexicon and the `seed` number, not on the other seeds.
    """
    wanted = lexicon.words if seeds is None else list(dict.fromkeys(map(normalise, seeds)))
    _check_size(len(wanted), per_seed)
    barren = {word: "a seed must be letters alone" for word in wanted if not word.isalpha()}
    known = _by_syllable_count(lexicon, lexicon.words)
    groups = known if seeds is None else _by_syllable_count(lexicon, filter(str.isalpha, wanted))
    real = frozenset(lexicon.words)
    found: dict[str, list[str]] = {}
    for syllables, group in groups.items():
        if syllables not in known:
            count = counted(syllables, "syllable")
            barren |= dict.fromkeys(group, f"no word in the lexicon has {count}")
            continue
        chain = Chain(list(known[syllables].values()))
        pending = iter(group.items())
        while batch := dict(islice(pending, _BATCH)):
            progress("Generating", len(found) + len(barren), len(wanted))
            kept, reached = _search(chain, batch, real, per_seed, seed)
            for word, candidates, paths in zip(batch, kept, reached, strict=True):
                if candidates:
                    found[word] = list(candidates)
                elif paths:
                    barren[word] = "every candidate is a word in the lexicon"
                else:
                    barren[word] = "no attested transitions change exactly a third of the segments"
    rows = [(candidate, word) for word in wanted for candidate in found.get(word, ())]
    return Generated(
        pd.DataFrame(rows, columns=["word", "seed_word"], dtype=str),
        {word: barren[word] for word in wanted if word in barren},
    )


def _check_size(seeds: int, per_seed: int) -> None:
    if not 1 <= per_seed <= MAX_PER_SEED:
        raise SenseError(f"Candidates per seed must be from 1 to {MAX_PER_SEED:,}.")
    if seeds * per_seed > MAX_CANDIDATES:
        raise SenseError(
            f"{seeds:,} seeds with {per_seed:,} candidates each is over the limit of "
            f"{MAX_CANDIDATES:,} words. Use fewer seeds or fewer candidates per seed."
        )


def _by_syllable_count(lexicon: Lexicon, words: Iterable[str]) -> dict[int, dict[str, Segments]]:
    groups: dict[int, dict[str, Segments]] = defaultdict(dict)
    for word in words:
        segments = lexicon.segments(word)
        groups[len(segments) // 3][word] = segments
    return dict(groups)


def _search(
    chain: Chain, batch: dict[str, Segments], real: frozenset[str], per_seed: int, seed: int
) -> tuple[list[dict[str, None]], list[int]]:
    """Each seed's candidates, and the paths it had at its last tolerance: ±2, ±4, ±8 and so on."""
    words, located = list(batch), chain.locate(list(batch.values()))
    kept: list[dict[str, None]] = [{} for _ in words]
    reached = [0] * len(words)
    short, tolerance = list(range(len(words))), 1
    while short and tolerance <= chain.size:
        tolerance *= 2
        paths = chain.paths(located.only(short), tolerance)
        totals = paths.totals.tolist()
        drawing = [at for at, total in enumerate(totals) if total > reached[short[at]]]
        draws = per_seed + 5
        while drawing:
            numbers = [_draw(totals[at], draws, f"{seed} {words[short[at]]}") for at in drawing]
            owners = [at for at, some in zip(drawing, numbers, strict=True) for _ in some]
            spelled = paths.spell(owners, [number for some in numbers for number in some])
            for at, candidate in zip(owners, spelled, strict=True):
                own = kept[short[at]]
                if len(own) < per_seed and candidate not in real:
                    own[candidate] = None
            # Real words may have used up the draw while paths remain.
            drawing = [
                at for at in drawing if len(kept[short[at]]) < per_seed and totals[at] > draws
            ]
            draws *= 4
        for index, total in zip(short, totals, strict=True):
            reached[index] = total
        short = [index for index in short if len(kept[index]) < per_seed]
    return kept, reached


def _draw(total: int, draws: int, seed: str) -> Sequence[int]:
    """Distinct numbers below `total`, in random order."""
    return [0] if total == 1 else random.Random(seed).sample(range(total), min(total, draws))
