"""Each item with its files, for the researcher to go through."""

from dataclasses import dataclass
from typing import NamedTuple

from predictor.media.speaking import language_in
from predictor.media.stored import media_of, on_disk
from predictor.models import Item, MediaFile, StimulusSet
from predictor.sense.grouping import grouped
from predictor.sense.media.kinds import PICTURE, SOUND, Wanted
from predictor.sense.speech.pronouncing import spelled_out
from predictor.sense.wording import listed


class Slot(NamedTuple):
    """An item's sound or picture. It has no name if the item has none."""

    kind: str
    name: str
    row: MediaFile | None
    there: bool

    @property
    def missing(self) -> bool:
        return bool(self.name) and not self.there


@dataclass
class Line:
    item: Item
    sound: Slot
    picture: Slot
    doubt: str = ""

    @property
    def slots(self) -> tuple[Slot, Slot]:
        return self.sound, self.picture

    @property
    def missing(self) -> bool:
        return self.sound.missing or self.picture.missing

    @property
    def spoken(self) -> MediaFile | None:
        return row if (row := self.sound.row) and row.voice else None

    @property
    def correctable(self) -> bool:
        return bool(self.spoken or (self.sound.name and not self.sound.row))


def lines_of(stimuli: StimulusSet) -> list[Line]:
    """In alphabetical order."""
    media, kept = media_of(stimuli), on_disk()

    def slot(kind: str, name: str) -> Slot:
        row = media.get(Wanted(kind, name))
        return Slot(kind, name, row, bool(row and row.file in kept))

    items = sorted(stimuli.items.defer("variables"), key=lambda item: item.word.casefold())
    lines = [Line(item, slot(SOUND, item.sound), slot(PICTURE, item.picture)) for item in items]
    spoken = [(line, row) for line in lines if (row := line.spoken)]
    language = language_in(stimuli)
    for phonemes, alike in grouped(spoken, lambda pair: pair[1].phonemes).items():
        for line, row in alike:
            if others := [other.item.word for other, _ in alike[:4] if other is not line]:
                line.doubt = f"Sounds the same as {listed(others)}"
            elif not row.respelling and spelled_out(line.item.word, phonemes, language):
                line.doubt = "May be read as letters or an abbreviation"
    return lines
