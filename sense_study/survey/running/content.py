"""What a study asks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from predictor.media.presenting import Presented, presented
from predictor.sense.questions import Asked, Task
from predictor.stimuli import asked_in
from sense_study.survey.models import Study
from sense_study.survey.running.balancing import Page, deal

MAX_BACKGROUND_ANSWER = 500


class BackgroundQuestion(NamedTuple):
    text: str
    answers: list[str]  # Empty for free text.


@dataclass(frozen=True)
class Content:
    """What a study shows on its pages of questions. It is fixed once the study has opened."""

    slug: str
    title: str
    is_demo: bool
    instructions: str
    task: Task
    questions: dict[int, Asked] = field(compare=False)
    """By id, in the order of the design."""
    media: dict[str, Presented] = field(compare=False)
    """By word, for the items that have a sound or a picture."""

    @cached_property
    def has_sound(self) -> bool:
        return any(item.sound for item in self.media.values())

    def asked(self, question: int | None) -> Asked:
        return self.questions[question] if question else self.task.check

    def by_modality(self) -> dict[str, dict[int, int]]:
        """Each question's number of options, as the balancer takes them."""
        modalities: dict[str, dict[int, int]] = {}
        for question, asked in self.questions.items():
            modalities.setdefault(asked.modality, {})[question] = len(asked.words)
        return modalities


def content_of(study: Study) -> Content:
    return content_by_id(study.pk, study.state, study.created_at)


def content_by_id(study_id: int, state: str, created_at: object) -> Content:
    """Only a draft can change, so each process may keep any other study's."""
    return (_kept.__wrapped__ if state == Study.State.DRAFT else _kept)(study_id, created_at)


@lru_cache(maxsize=64)
def _kept(study_id: int, created_at: object) -> Content:
    # The time is in the key because a restored or rolled-back database reuses ids.
    study = Study.objects.select_related("stimuli").get(pk=study_id)
    shown = study.slug, study.title, study.is_demo, study.instructions
    return Content(*shown, study.stimuli.task, asked_in(study.stimuli), presented(study.stimuli))


def deal_for(study: Study, shown: Content, load: Mapping[int, float], rng: Random) -> list[Page]:
    checks = [len(shown.task.check.words)] * study.attention_checks
    return deal(shown.by_modality(), load, study.questions_per_participant, rng, checks)


def page_count(study: Study) -> int:
    return len(deal_for(study, content_of(study), {}, Random()))


def background_questions(text: str) -> list[BackgroundQuestion]:
    """One per line: `Question` or `Question | answer | answer`. A repeat is asked once."""
    lines = (
        [part.strip() for part in line.split("|") if part.strip()] for line in text.splitlines()
    )
    return list({line[0]: BackgroundQuestion(line[0], line[1:]) for line in lines if line}.values())
