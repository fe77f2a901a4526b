"""The prompts that we word ourselves, in any language."""

from collections.abc import Iterable

from django.utils.translation import gettext

from predictor.models import StimulusSet
from predictor.sense import modalities
from predictor.sense.questions import Task
from sense_study.survey.language import speaking


def usual_prompts(task: Task, dimension: str, picks: int, language: str) -> list[str]:
    """The paper's, and the task's own without and with a cue."""
    with speaking(language):
        topics = modalities.topic_of(dimension, gettext), gettext(modalities.CUE)
        own = (gettext(task.usual_prompt).format(topic=topic) for topic in topics)
        return [modalities.prompt(dimension, picks, gettext), *own]


def translated_prompts(
    task: Task, asked: Iterable[tuple[str, int]], source: str, language: str
) -> dict[str, str]:
    """Each usual prompt on these dimensions, for so many picks, and its translation."""
    known: dict[str, str] = {}
    for ask in asked:
        old, new = (usual_prompts(task, *ask, each) for each in (source, language))
        known.update(zip(old, new, strict=True))
    return known


def usual_in(stimuli: StimulusSet, source: str, language: str) -> dict[str, str]:
    """Its prompts that are the usual ones of `source`, and each in `language`."""
    rows = stimuli.questions.order_by().values_list("modality", "picks", "prompt").distinct()
    known = translated_prompts(stimuli.task, {row[:2] for row in rows}, source, language)
    return {prompt: known[prompt] for *_, prompt in rows if prompt in known}


def translate_prompts(stimuli: StimulusSet, source: str, language: str) -> None:
    """Her own stay as they are."""
    if source != language:
        for old, new in usual_in(stimuli, source, language).items():
            stimuli.questions.filter(prompt=old).update(prompt=new)
