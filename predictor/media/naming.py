"""An item that names no file takes one that is named after its word."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db.models import F

from predictor.bulk import batches
from predictor.media.stored import drop_media, media_of, wanted_by
from predictor.models import Item, Option, StimulusSet
from predictor.sense.media.kinds import KINDS, Wanted
from predictor.sense.media.matching import stem

PARTS = ("cues", "options")


def parts_of(stimuli: StimulusSet) -> dict[str, set[str]]:
    """The words above the questions, and those in them. A study may play only one part."""
    cues = stimuli.questions.exclude(cue="").values_list("cue", flat=True)
    options = Option.objects.filter(question__stimuli=stimuli).values_list("word", flat=True)
    words = (set(found.order_by().distinct()) for found in (cues, options))
    return {part: found for part, found in zip(PARTS, words, strict=True) if found}


def is_written(item: Item) -> bool:
    return not (item.sound or item.picture)


def named_after_word(item: Item, kind: str) -> bool:
    """An item that is only a file has the file's name for its word, which is not the same."""
    return getattr(item, kind) == item.word == stem(item.word)


def name_files(stimuli: StimulusSet, kind: str, words: Collection[str]) -> dict[str, Wanted]:
    """Give each of these items a name that no other has, unless it has one. It is then missing."""
    names = dict(stimuli.items.values_list("word", kind))
    uses, plain = Counter(names.values()), []
    for word in (word for word in names if word in words):
        if not names[word] or uses[names[word]] > 1:
            uses[names[word]] -= 1
            names[word] = word
            while uses[names[word]]:
                names[word] += "+"
            uses[names[word]] += 1
            if names[word] == word:
                plain.append(word)
            else:
                _update(stimuli, [word], kind, names[word])
    _update(stimuli, plain, kind, F("word"))
    return {word: Wanted(kind, name) for word, name in names.items() if word in words}


def name_with_fellows(stimuli: StimulusSet, kind: str, words: set[str]) -> dict[str, Wanted]:
    """Their written fellows need a file too, or a word left out would be read among those heard."""
    written = set(stimuli.items.filter(sound="", picture="").values_list("word", flat=True))
    fellows = (part & written for part in parts_of(stimuli).values() if part & words & written)
    return name_files(stimuli, kind, words.union(*fellows))


def unname_files(stimuli: StimulusSet) -> int:
    """Make written items again of those that took a file by their word. Says how many."""
    items, words = list(stimuli.items.all()), set()
    for kind in KINDS:
        _update(stimuli, own := [i.word for i in items if named_after_word(i, kind)], kind, "")
        words.update(own)
    drop_unnamed(stimuli)
    return len(words)


@contextmanager
def changing_words(stimuli: StimulusSet) -> Iterator[None]:
    """A word that takes another's place needs a recording of its own: it never inherits one."""
    before = {item.word: item for item in stimuli.items.all()}
    yield
    now = set(stimuli.items.values_list("word", flat=True))
    new, gone = now - set(before), [item for word, item in before.items() if word not in now]
    stimuli.items.filter(word__in=new).update(**dict.fromkeys(KINDS, ""))
    for kind in KINDS:
        if any(getattr(item, kind) for item in gone):
            name_files(stimuli, kind, new)
    drop_unnamed(stimuli)


def drop_unnamed(stimuli: StimulusSet) -> None:
    named = set(wanted_by(stimuli))
    drop_media(row for wanted, row in media_of(stimuli).items() if wanted not in named)


def _update(stimuli: StimulusSet, words: list[str], kind: str, name: str | F) -> None:
    for some in batches(words, 500):
        stimuli.items.filter(word__in=some).update(**{kind: name})
