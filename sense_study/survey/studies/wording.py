"""What participants can truly be told of a study. Of what its record does not show, nothing."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext, gettext_noop

from predictor.media.presenting import has_pictures, has_sound
from predictor.models import StimulusSet
from predictor.sense.modalities import MODALITIES
from predictor.sense.phonesthemes.search import PRESET
from predictor.sense.questions import Task
from sense_study.survey.language import speaking

# By whether there are words, sounds and pictures. Each is only ever a verb's or "about"'s object.
_THINGS = {
    (True, False, False): gettext_noop("words"),
    (False, True, False): gettext_noop("sounds"),
    (False, False, True): gettext_noop("pictures"),
    (True, True, False): gettext_noop("words and sounds"),
    (True, False, True): gettext_noop("words and pictures"),
    (False, True, True): gettext_noop("sounds and pictures"),
    (True, True, True): gettext_noop("words, sounds and pictures"),
}
_MADE_UP = gettext_noop("made-up words"), gettext_noop("made-up words and pictures")
# By whether forms are tested, and whether senses are asked about.
_AIMS = {
    (False, False): gettext_noop(
        "This study asks whether the way a word looks or sounds is enough to suggest a meaning."
    ),
    (False, True): gettext_noop(
        "This study asks whether the way a word looks or sounds is enough to suggest a sense or "
        "a part of the body."
    ),
    (True, False): gettext_noop(
        "This study asks whether the way a word begins or ends is enough to suggest a meaning."
    ),
    (True, True): gettext_noop(
        "This study asks whether the way a word begins or ends is enough to suggest a sense or "
        "a part of the body."
    ),
}


class Facts(NamedTuple):
    """Its properties are in the active language."""

    task: Task
    words: bool
    sound: bool
    pictures: bool
    made_up: bool
    generated: bool
    """A program made the words."""
    predicted: bool
    """One of our models rated them on what is asked."""
    senses: bool
    """Each dimension is a sense or a part of the body."""
    forms: bool

    @property
    def things(self) -> str:
        if self.made_up:
            return gettext(_MADE_UP[self.pictures])
        return gettext(_THINGS[self.words, self.sound, self.pictures])

    @property
    def doing(self) -> str:
        return gettext(self.task.doing)

    @property
    def aim(self) -> str:
        if self.made_up:
            return gettext(_AIMS[self.forms, self.senses])
        return gettext("This study asks how people judge %(things)s.") % {"things": self.things}


def facts_of(stimuli: StimulusSet) -> Facts:
    record = stimuli.provenance
    pool = record.get("pool", {})
    made_up = bool(pool or record.get("composed", {}).get("made_up"))
    sound, pictures = has_sound(stimuli), has_pictures(stimuli)
    written = stimuli.items.filter(Q() if stimuli.show_spelling else Q(sound="", picture=""))
    dimensions = set(stimuli.questions.order_by().values_list("modality", flat=True).distinct())
    return Facts(
        task=stimuli.task,
        words=made_up or not (sound or pictures) or written.exists(),
        sound=sound,
        pictures=pictures,
        made_up=made_up,
        generated="generator" in pool,
        predicted=bool(pool) and dimensions <= set(pool.get("dimensions", dimensions)),
        senses=dimensions <= set(MODALITIES),
        forms=record.get("preset") == PRESET,
    )


def worded(stimuli: StimulusSet, language: str) -> dict[str, str]:
    """A new study's title, instructions and debrief. They are English if we lack the language."""
    facts = facts_of(stimuli)
    with speaking(language):
        title = gettext("A study of %(things)s") % {"things": facts.things}
        return {"title": title, "instructions": _instructions(facts), "debrief": _debrief(facts)}


def _instructions(facts: Facts) -> str:
    said = [gettext("This study is about %(things)s.") % {"things": facts.things}]
    if facts.made_up:
        said.append(gettext("The words mean nothing, and there are no right or wrong answers."))
    said += facts.doing, gettext("We want your own impression, so go with your first feeling.")
    return " ".join(said)


def _debrief(facts: Facts) -> str:
    said = [gettext("Thank you for taking part."), facts.aim]
    if facts.generated:
        said.append(gettext("A computer program made up the words."))
    if facts.forms:
        use = gettext(
            "Some of them shared a beginning or an ending, and we compare how often people "
            "chose those and the others."
        )
    elif facts.predicted:
        use = gettext("We compare people's answers with the predictions of a language model.")
    else:
        use = gettext("Your answers are combined with other people's.")
    return " ".join([*said, use])
