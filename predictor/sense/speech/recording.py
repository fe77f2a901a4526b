"""Saying a list of words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_MEDIA_FILES
from predictor.sense.media.kinds import Clean
from predictor.sense.progress import Progress, silent
from predictor.sense.speech.voices import load_voice
from predictor.sense.words.languages import Language, language_named

if TYPE_CHECKING:
    import pandas as pd


def speak_words(
    words: Iterable[str],
    say: Mapping[str, str] | None = None,
    voice: str = "",
    language: str = "en",
) -> pd.DataFrame:
    """Each `word` with its `phonemes`, `seconds` and `wav`, the bytes of a file.

    `say` corrects pronunciations, by word.
    """
    import pandas as pd

    spoken = language_named(language)
    lines = {word: (say or {}).get(word, "") for word in words}
    made = recordings(lines, voice or spoken.speaker, spoken)
    rows = [{"word": word, "wav": clean.content, **clean.facts} for word, clean in made]
    return pd.DataFrame(rows, columns=["word", "phonemes", "seconds", "wav"])


def recordings(
    words: Mapping[str, str], voice: str, language: Language, progress: Progress = silent
) -> Iterator[tuple[str, Clean]]:
    """`words` has each one's correction, or "". A word such as "?" is left out."""
    if len(words) > MAX_MEDIA_FILES:
        raise SenseError(f"That is {len(words):,} words, and the limit is {MAX_MEDIA_FILES:,}.")
    progress("Loading the voice, which is a download the first time", 0, 1)
    speaker = load_voice(voice, language)
    sounds = {word: speaker.phonemes(word, respelling) for word, respelling in words.items()}
    for done, (word, phonemes) in enumerate(sounds.items()):
        progress("Speaking", done, len(words))
        if phonemes:
            clean = speaker.say(phonemes)
            making = {"voice": voice, "method": speaker.method, "guessed": speaker.guess(word)}
            making |= {"respelling": words[word], "phonemes": phonemes}
            yield word, clean._replace(facts=clean.facts | making)
