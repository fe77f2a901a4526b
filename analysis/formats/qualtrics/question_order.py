"""The order in which one person met the questions, as far as an export says."""

import re
from contextlib import suppress

from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.layout import Numbered
from predictor.sense.files.tables import name_key
from sense_study.survey.models.participant import Answer

_FLOW = re.compile(r"(FL[_ ]\d+)[_ ]DO(?:[_ ](.+))?", re.IGNORECASE)


class QuestionOrder:
    """Read from our own `QuestionOrder`, or from randomisers whose blocks bear questions' names."""

    def __init__(self, columns: list[Column], items: list[Numbered]) -> None:
        self._listed = next((column for column in columns if column.key == "questionorder"), None)
        self._tags = {item.tag: at for at, item in enumerate(items)}
        self._blocks = {
            name_key(name): at for at, item in enumerate(items) for name in (item.tag, item.block)
        }
        self._flows = [
            (column.at, name_key(found[1]), name_key(found[2] or ""))
            for column in columns
            if (found := _FLOW.fullmatch(column.name))
        ]
        self._ranks = {flow: rank for rank, (_, flow, _) in enumerate(self._flows)}

    def sort(self, answers: list[Answer], cells: list[str]) -> list[Answer]:
        """Questions of which the row says nothing stay in the order of the design, at the end."""
        places: dict[int | None, list[int]]
        if self._listed and cells[self._listed.at]:
            tags = cells[self._listed.at].split("|")
            places = {self._tags.get(tag): [0, place] for place, tag in enumerate(tags)}
        else:
            parents = self._parents(cells)
            places = {self._blocks.get(child): self._path(child, parents) for child in parents}
        return sorted(answers, key=lambda answer: places.get(answer.question, [len(cells)]))

    def _parents(self, cells: list[str]) -> dict[str, tuple[str, int]]:
        """For each block or randomiser shown, the randomiser that holds it and its place there."""
        parents = {}
        for at, flow, child in self._flows:
            if cells[at] and child:
                with suppress(ValueError, OverflowError):
                    parents[child] = (flow, int(float(cells[at])))
            elif cells[at]:
                shown = enumerate(cells[at].split("|"))
                parents |= {name_key(name): (flow, place) for place, name in shown}
        return parents

    def _path(self, child: str, parents: dict[str, tuple[str, int]]) -> list[int]:
        path: list[int] = []
        while child in parents and len(path) <= len(parents):
            child, place = parents[child]
            path.append(place)
        return [self._ranks[child], *reversed(path)]
