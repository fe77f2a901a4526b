"""What a paper's Methods can say of a study's sounds and pictures."""

from predictor.media.stored import media_of
from predictor.models import MediaFile, StimulusSet
from predictor.sense.grouping import grouped
from predictor.sense.limits import MAX_SHOWN_SIDE
from predictor.sense.media.kinds import LUFS, PICTURE, SOUND, Wanted
from predictor.sense.wording import counted


def media_sentences(stimuli: StimulusSet, shown_here: bool = True) -> list[str]:
    """None for a written study. Of one that other software showed, only that items named files."""
    items = list(stimuli.items.values_list(SOUND, PICTURE))
    if not any(map(any, items)):
        return []
    media = media_of(stimuli)
    sounds = [media.get(Wanted(SOUND, sound)) for sound, _ in items if sound]
    pictures = [media.get(Wanted(PICTURE, picture)) for _, picture in items if picture]
    had = [(len(sounds), "a recording"), (len(pictures), "a picture")]
    parts = [f"{'all' if n == len(items) else f'{n:,}'} had {what}" for n, what in had if n]
    said = [f"Of the {len(items):,} items, {' and '.join(parts)}."]
    if not shown_here or None in sounds or None in pictures:
        return said
    shown = "shown as well" if stimuli.show_spelling else "not shown"
    said.append(f"The spelling of these items was {shown}.")
    made = grouped(filter(None, sounds), lambda row: (row.method, row.levelled))
    for (method, levelled), rows in sorted(made.items(), reverse=True):
        said += _spoken(method, rows) if method else [_recorded(rows, levelled)]
    if any(row and max(row.width, row.height) == MAX_SHOWN_SIDE for row in pictures):
        said.append(f"Pictures were at most {MAX_SHOWN_SIDE:,} pixels on their longer side.")
    return said


def _recorded(rows: list[MediaFile], levelled: bool) -> str:
    level = f"brought to {LUFS} LUFS" if levelled else "played with no change in level"
    return f"The researchers supplied {_recordings(rows)}, {level}."


def _spoken(method: str, rows: list[MediaFile]) -> list[str]:
    corrected = sum(bool(row.respelling) for row in rows)
    but = f", except for {corrected:,} that the researchers specified" if corrected else ""
    guessed = f"Pronunciations were derived from the spelling by eSpeak NG{but}."
    return [
        f"We synthesised {_recordings(rows)} with {method}.",
        guessed if corrected < len(rows) else "The researchers specified each pronunciation.",
    ]


def _recordings(rows: list[MediaFile]) -> str:
    count, seconds = len({row.name for row in rows}), [row.seconds for row in rows]
    span = " to ".join(dict.fromkeys(f"{end(seconds):.2f}" for end in (min, max)))
    return f"{counted(count, 'recording')} ({span} s)"
