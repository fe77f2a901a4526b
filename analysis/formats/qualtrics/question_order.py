"""The order in which one person met the questions, as far as an export says."""

import re
from contextlib import suppress
from itertools import compress

from analysis.formats.qualtrics.cells import taker
from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.layout import Numbered
from predictor.sense.files.tables import name_key

_FLOW = re.compile(r"(FL[_ ]\d+)[_ ]DO(?:[_ ](.+))?", re.IGNORECASE)


class QuestionOrder:
    """Read from our own `QuestionOrder`, or from randomisers whose blocks bear questions' names."""

    def __init__(self, columns: list[Column], items: list[Numbered]) -> None:
        self._listed = next((column for column in columns if column.key == "questionorder"), None)
        self._tags = {item.tag: at for at, item in enumerate(items)}
        self._blocks = {
            name_key(name): at
            for names in ([item.tag for item in items], [item.block for item in items])
            for at, name in enumerate(names)
        }
        self._flows = [
            (column.at, name_key(found[1]), name_key(found[2] or ""))
            for column in columns
            if (found := _FLOW.fullmatch(column.name))
        ]
        self._take = taker([at for at, _, _ in self._flows])
        self._ranks = {flow: rank for rank, (_, flow, _) in enumerate(self._flows)}

    def places(self, cells: list[str]) -> dict[int | None, list[int]]:
        """What to sort by, for each question of which the row says when it was shown."""
        if self._listed and cells[self._listed.at]:
            tags = enumerate(cells[self._listed.at].split("|"))
            return {self._tags[tag]: [0, place] for place, tag in tags if tag in self._tags}
        parents = self._parents(cells)
        shown = (child for child in parents if child in self._blocks)
        return {self._blocks[child]: self._path(child, parents) for child in shown}

    def _parents(self, cells: list[str]) -> dict[str, tuple[str, int]]:
        """For each block or randomiser shown, the randomiser that holds it and its place there."""
        parents = {}
        for at, flow, child in compress(self._flows, self._take(cells)):
            if child:
                with suppress(ValueError, OverflowError):
                    parents[child] = (flow, int(float(cells[at])))
            else:
                shown = enumerate(cells[at].split("|"))
                parents |= {name_key(name): (flow, place) for place, name in shown}
        return parents

    def _path(self, child: str, parents: dict[str, tuple[str, int]]) -> list[int]:
        path: list[int] = []
        while child in parents and len(path) <= len(parents):
            child, place = parents[child]
            path.append(place)
        return [self._ranks[child], *reversed(path)]
