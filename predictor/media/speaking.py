"""Which of a study's words to synthesise. A recording of the researcher's own is never one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from predictor.media.naming import drop_unnamed, name_files, parts_of
from predictor.media.stored import attach_media, media_of, on_disk
from predictor.models import Item, StimulusSet
from predictor.sense.errors import SenseError
from predictor.sense.media.checking import Checked
from predictor.sense.media.kinds import SOUND, Wanted
from predictor.sense.media.matching import stem
from predictor.sense.wording import listed
from predictor.sense.words.languages import Language, language_of


@dataclass(frozen=True)
class Script:
    voice: str
    say: Mapping[str, str] = field(default_factory=dict)
    """Corrections by word. An empty one goes back to the spelling."""
    only: str = ""
    """Cues or options."""


def language_in(stimuli: StimulusSet) -> Language:
    return language_of(stimuli.provenance)


def voice_in(stimuli: StimulusSet) -> str:
    spoken = stimuli.media.exclude(voice="").values_list("voice", flat=True).first()
    return spoken or language_in(stimuli).speaker


def check_corrections(stimuli: StimulusSet, say: Mapping[str, str]) -> None:
    sounds = dict(stimuli.items.values_list("word", SOUND))
    if unknown := [word for word in say if word not in sounds]:
        raise SenseError(f"These are not among the study's words: {listed(unknown, 10)}.")
    own = set(stimuli.media.filter(kind=SOUND, voice="").values_list("name", flat=True))
    if recorded := [word for word in say if sounds[word] in own]:
        raise SenseError(
            f"Your own recording is kept for {listed(recorded, 10)}. "
            "Remove it first, if the voice should say that word."
        )


def due(stimuli: StimulusSet, script: Script) -> dict[str, str]:
    """The words that lack the recording that the script asks for, each with its correction."""
    items, media, kept = list(stimuli.items.order_by("pk")), media_of(stimuli), on_disk()
    speakable = _speakable(stimuli, items, script.only, any(row.voice for row in media.values()))
    words = {}
    for item in items:
        row = media.get(Wanted(SOUND, item.sound))
        respelling = script.say.get(item.word, row.respelling if row else "").strip()
        if not row:
            needed = item.word in speakable or bool(respelling)
        else:
            same = (row.voice, row.respelling) == (script.voice, respelling) and row.file in kept
            needed = bool(row.voice) and not same
        if needed:
            words[item.word] = respelling
    return words


def _speakable(stimuli: StimulusSet, items: list[Item], only: str, spoken: bool) -> set[str]:
    """A picture's word, or a file's name, is only a label. A part once left written stays so."""
    words = {i.word for i in items if (i.sound or not i.picture) and stem(i.word) == i.word}
    if only:
        return words & parts_of(stimuli).get(only, set())
    return {item.word for item in items if item.sound} & words if spoken else words


def attach_speech(stimuli: StimulusSet, script: Script, spoken: Checked) -> list[str]:
    """`spoken` is by word. What was changed while it was made stays as it is. Gives the words."""
    words = due(stimuli, script)
    names = name_files(stimuli, SOUND, words)
    made = {
        word: staged
        for (_, word), staged in spoken.files.items()
        if words.get(word) == staged.facts["respelling"]
    }
    attach_media(stimuli, Checked(spoken.folder, {names[word]: made[word] for word in made}))
    drop_unnamed(stimuli)
    return list(made)
