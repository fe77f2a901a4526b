"""Wuggy's bigram chain for one syllable count, searched for many seeds at once.

A node is a segment at a position. A candidate is a path through one node per position.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

Segments = Sequence[str]

_MOST_PATHS = 2**36
"""Path counts stop here, so that their running sums fit in 64 bits."""


class _Step:
    """The attested transitions into one position, sorted by origin, segment length and count."""

    def __init__(self, origins: np.ndarray, segments: Segments) -> None:
        self.ids = {segment: at for at, segment in enumerate(sorted(set(segments)))}
        self.segments = np.array(list(self.ids), dtype=object)
        self.nodes = self.find(segments)
        pairs, counts = np.unique(origins * len(self.ids) + self.nodes, return_counts=True)
        self.counts = dict(zip(pairs.tolist(), counts.tolist(), strict=True))
        origins, ends = np.divmod(pairs, len(self.ids))
        lengths = np.array([len(segment) for segment in self.ids])
        keys = self.key(origins, lengths[ends], counts)
        order = np.argsort(keys, kind="stable")
        self.keys, self.ends = keys[order], ends[order]

    @staticmethod
    def key(origins: np.ndarray, lengths: np.ndarray, counts: np.ndarray) -> np.ndarray:
        return origins << 40 | lengths << 32 | counts

    def find(self, segments: Iterable[str]) -> np.ndarray:
        """Each segment's node, or -1 if no word has it here."""
        return np.array([self.ids.get(segment, -1) for segment in segments], dtype=np.int64)

    def count(self, origins: np.ndarray, ends: np.ndarray) -> np.ndarray:
        pairs = np.where((origins < 0) | (ends < 0), -1, origins * len(self.ids) + ends)
        return np.array([self.counts.get(pair, 0) for pair in pairs.tolist()], dtype=np.int64)


@dataclass(frozen=True)
class Seeds:
    """For each position and seed: its node, its segment's length and its transition's count."""

    nodes: np.ndarray
    lengths: np.ndarray
    counts: np.ndarray

    def only(self, which: Sequence[int]) -> "Seeds":
        return Seeds(self.nodes[:, which], self.lengths[:, which], self.counts[:, which])


@dataclass(frozen=True)
class _Layer:
    """The states (seed, node, changes made) reached at one position, and the ways into them."""

    nodes: np.ndarray
    before: np.ndarray
    """For each state, the paths into all earlier states."""
    origins: np.ndarray
    """For each way in, its state in the layer before."""
    through: np.ndarray
    """The running sum of paths over the ways in, from 0."""


@dataclass(frozen=True)
class Paths:
    """Every seed's candidates, counted and numbered but not yet spelled."""

    totals: np.ndarray
    _ends: np.ndarray
    _layers: list[tuple[_Step, _Layer]]

    def spell(self, seeds: Sequence[int], numbers: Sequence[int]) -> list[str]:
        """The candidates with these numbers, each below its seed's total."""
        states, left = self._ends[list(seeds)], np.array(numbers, dtype=np.int64)
        columns = []
        for step, layer in reversed(self._layers):
            columns.append(step.segments[layer.nodes[states]].tolist())
            left = left + layer.before[states]
            ways = np.searchsorted(layer.through, left, side="right") - 1
            states, left = layer.origins[ways], left - layer.through[ways]
        return list(map("".join, zip(*reversed(columns), strict=True)))


class Chain:
    """Transition counts over words of one syllable count. An empty last segment is the end mark."""

    def __init__(self, words: Sequence[Segments]) -> None:
        self.size = len(words)
        self._steps: list[_Step] = []
        nodes = np.zeros(len(words), dtype=np.int64)
        for segments in _by_position(words):
            self._steps.append(_Step(nodes, segments))
            nodes = self._steps[-1].nodes

    def locate(self, seeds: Sequence[Segments]) -> Seeds:
        nodes, lengths, counts = [np.zeros(len(seeds), dtype=np.int64)], [], []
        for step, segments in zip(self._steps, _by_position(seeds), strict=True):
            nodes.append(step.find(segments))
            lengths.append(list(map(len, segments)))
            counts.append(step.count(nodes[-2], nodes[-1]))
        return Seeds(np.array(nodes[1:]), np.array(lengths), np.array(counts))

    def paths(self, seeds: Seeds, tolerance: int) -> Paths:
        """The paths that change a third of each seed's segments, keep their lengths, and use
        only transitions whose counts are within `tolerance` of the seed's."""
        positions, total = seeds.nodes.shape
        wanted = (positions - 1) // 3
        seed = np.arange(total)
        node, changes, paths = np.zeros_like(seed), np.zeros_like(seed), np.ones_like(seed)
        layers = []
        for at, step in enumerate(self._steps):
            own, length = seeds.counts[at, seed], seeds.lengths[at, seed]
            low = step.key(node, length, np.maximum(own - tolerance, 0))
            first = np.searchsorted(step.keys, low)
            last = np.searchsorted(step.keys, step.key(node, length, own + tolerance), "right")
            origins = np.repeat(np.arange(len(seed)), last - first)
            ends = step.ends[np.arange(len(origins)) + (last - np.cumsum(last - first))[origins]]
            seed = seed[origins]
            changes = changes[origins] + (ends != seeds.nodes[at, seed])
            # An empty segment cannot change, so only the others can make up a shortfall.
            changeable = (seeds.lengths[at + 1 :] > 0).sum(axis=0)
            live = np.flatnonzero((changes <= wanted) & (changes + changeable[seed] >= wanted))

            shape = (total, len(step.ids), wanted + 1)
            states = np.ravel_multi_index((seed[live], ends[live], changes[live]), shape)
            # One sort of packed, distinct keys is quick, and its order is the same everywhere.
            packed = np.sort(states << 28 | origins[live])
            states, origins = packed >> 28, packed & (2**28 - 1)
            starts = np.flatnonzero(np.diff(states, prepend=-1))
            through = np.concatenate([[0], np.cumsum(paths[origins])])
            paths = np.minimum(np.diff(through[starts], append=through[-1]), _MOST_PATHS)
            seed, node, changes = np.unravel_index(states[starts], shape)
            layers.append((step, _Layer(node, through[starts], origins, through)))
        totals, finals = np.zeros((2, total), dtype=np.int64)
        totals[seed], finals[seed] = paths, np.arange(len(seed))
        return Paths(totals, finals, layers)


def _by_position(words: Sequence[Segments]) -> list[Segments]:
    return [*zip(*words, strict=True), [""] * len(words)]
