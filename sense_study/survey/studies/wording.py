"""What participants can truly be told of a study. Of what its record does not show, nothing."""

from typing import NamedTuple

from django.db.models import Q

from predictor.media.presenting import has_pictures, has_sound
from predictor.models import StimulusSet
from predictor.sense.modalities import MODALITIES
from predictor.sense.phonesthemes.search import PRESET


class Facts(NamedTuple):
    things: str
    """What people meet, such as "made-up words" or "sounds and pictures"."""
    doing: str
    sound: bool
    made_up: bool
    generated: bool
    """A program made the words."""
    predicted: bool
    """One of our models rated them on what is asked."""
    senses: bool
    """Each dimension is a sense or a part of the body."""
    forms: bool

    @property
    def topic(self) -> str:
        """To follow "asks" or "to learn"."""
        if not self.made_up:
            return f"how people judge {self.things}"
        cause = "begins or ends" if self.forms else "looks or sounds"
        effect = "a sense or a part of the body" if self.senses else "a meaning"
        return f"whether the way a word {cause} is enough to suggest {effect}"


def facts_of(stimuli: StimulusSet) -> Facts:
    record = stimuli.provenance
    pool = record.get("pool", {})
    made_up = bool(pool or record.get("composed", {}).get("made_up"))
    sound = has_sound(stimuli)
    written = stimuli.items.filter(Q() if stimuli.show_spelling else Q(sound="", picture=""))
    kinds = {
        "made-up words" if made_up else "words": made_up or written.exists(),
        "sounds": sound and not made_up,
        "pictures": has_pictures(stimuli),
    }
    *others, last = [name for name, there in kinds.items() if there] or ["words"]
    dimensions = set(stimuli.questions.order_by().values_list("modality", flat=True).distinct())
    return Facts(
        things=" and ".join(filter(None, [", ".join(others), last])),
        doing=stimuli.task.doing,
        sound=sound,
        made_up=made_up,
        generated="generator" in pool,
        predicted=bool(pool) and dimensions <= set(pool.get("dimensions", dimensions)),
        senses=dimensions <= set(MODALITIES),
        forms=record.get("preset") == PRESET,
    )


def worded(stimuli: StimulusSet) -> dict[str, str]:
    """A new study's instructions and debrief."""
    facts = facts_of(stimuli)
    instructions = (
        f"This study is about {facts.things}. "
        + "The words mean nothing, and there are no right or wrong answers. " * facts.made_up
        + f"On each page you will {facts.doing}. "
        + "We want your own impression, so go with your first feeling."
    )
    debrief = f"Thank you for taking part. This study asks {facts.topic}."
    if facts.generated:
        debrief += " A computer program made up the words."
    if facts.forms:
        debrief += (
            " Some of them shared a beginning or an ending, and we compare how often people "
            "chose those and the others."
        )
    elif facts.predicted:
        debrief += " We compare people's answers with the predictions of a language model."
    else:
        debrief += " Your answers are combined with other people's."
    return {"instructions": instructions, "debrief": debrief}
