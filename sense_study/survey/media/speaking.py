"""Giving a draft's words a synthetic voice."""

from collections.abc import Mapping

from django.db import transaction

from predictor.media.speaking import (
    Script,
    attach_speech,
    check_corrections,
    due,
    language_in,
    voice_in,
)
from predictor.media.stored import missing_media
from predictor.sense.media.checking import staging
from predictor.sense.media.kinds import SOUND, Wanted
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.speech.recording import recordings
from predictor.sense.wording import counted, listed
from sense_study.survey.media.changes import changing, check_draft
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit

NOTHING_DUE = "No word needs speaking: each has its recording, or is a picture or left written."


def speak_study(
    study: Study,
    actor: Actor,
    voice: str = "",
    say: Mapping[str, str] | None = None,
    only: str = "",
    progress: Progress = silent,
    last_step: LastStep = transaction.atomic,
) -> list[str]:
    """Speak what is not yet spoken as asked. Returns what to tell the researcher."""
    check_draft(study)
    script = Script(voice or voice_in(study.stimuli), say or {}, only)
    check_corrections(study.stimuli, script.say)
    if not (words := due(study.stimuli, script)):
        return [NOTHING_DUE]
    with staging() as spoken:
        for word, clean in recordings(words, script.voice, language_in(study.stimuli), progress):
            spoken.add(Wanted(SOUND, word), clean)
        with last_step(), changing(study):
            check_draft(study)
            made = attach_speech(study.stimuli, script, spoken)
            named = [word + f" as {words[word]}" * bool(words[word]) for word in made]
            audit(study, actor, "synthesised speech", f"{script.voice}: {listed(named, 10)}")
    spoken.missing = missing_media(study.stimuli)
    count = counted(len(made), "word")
    return [f"{script.voice} spoke {count}. Listen before you open the study.", *spoken.notes()]
