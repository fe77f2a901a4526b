"""What a study asks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Count

from predictor.media.presenting import Presented, presented
from predictor.sense.provenance import language_code
from predictor.sense.questions import Asked, Task
from predictor.stimuli import asked_in
from sense_study.survey.language import Wording, check_of
from sense_study.survey.language.codes import primary
from sense_study.survey.models import Study, Trial
from sense_study.survey.running.balancing import Balancer, Helping, Page

MAX_BACKGROUND_ANSWER = 500

last_wording: dict[str, Wording] = {}
"""By slug, so that a page can still be in the study's language when the database is down."""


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
    wording: Wording
    task: Task
    questions: dict[int, Asked] = field(compare=False)
    """By id, in the order of the design."""
    media: dict[str, Presented] = field(compare=False)
    """By word, for the items that have a sound or a picture."""
    in_blocks: bool
    """Whether it asks about several dimensions, one at a time."""
    words_language: str
    """Empty if it is the participants' own."""

    @cached_property
    def has_sound(self) -> bool:
        return any(item.sound for item in self.media.values())

    @cached_property
    def check(self) -> Asked:
        return check_of(self.task, self)

    def asked(self, question: int | None) -> Asked:
        return self.questions[question] if question else self.check

    @cached_property
    def balancer(self) -> Balancer:
        return Balancer(self.questions)


def content_of(study: Study) -> Content:
    return content_by_id(study.pk, study.state, study.created_at)


def content_by_id(
    study_id: int, state: str, created_at: object, participant: int | None = None
) -> Content:
    """Only a draft can change, so each process may keep any other study's.

    A draft is read every time. For one `participant`, only their own questions are.
    """
    draft = state == Study.State.DRAFT
    return _read(study_id, participant) if draft else _kept(study_id, created_at)


@lru_cache(maxsize=64)
def _kept(study_id: int, created_at: object) -> Content:
    # The time is in the key because a restored or rolled-back database reuses ids.
    return _read(study_id)


def _read(study_id: int, participant: int | None = None) -> Content:
    study = Study.objects.select_related("stimuli").get(pk=study_id)
    shown = study.slug, study.title, study.is_demo, study.instructions, study.wording
    theirs = Trial.objects.filter(participant=participant).values("question")
    questions = asked_in(study.stimuli, theirs if participant else None)
    blocks = study.in_blocks and len({asked.modality for asked in questions.values()}) > 1
    words = language_code(study.stimuli.provenance)
    foreign = "" if primary(words) == primary(study.language) else words
    last_wording[study.slug] = study.wording
    return Content(*shown, study.stimuli.task, questions, presented(study.stimuli), blocks, foreign)


def helping(study: Study) -> Helping:
    return Helping(study.questions_per_participant, study.attention_checks, study.in_blocks)


def dealt_in_turn(study: Study, shown: Content, seed: int | None = None) -> Iterator[list[Page]]:
    """The pages of one person after another, if everyone finished and nobody had come before."""
    import numpy as np

    load, rng = np.zeros(len(shown.questions)), np.random.default_rng(seed).spawn(1)[0]
    while True:
        places, pages = shown.balancer.deal(load, helping(study), rng)
        load[places] += 1
        yield pages


def questions_per_dimension(study: Study) -> dict[str, int]:
    return dict(study.stimuli.questions.order_by().values_list("modality").annotate(Count("pk")))


def page_count(study: Study) -> int:
    sizes = questions_per_dimension(study).values()
    return (
        sum(min(size, study.questions_per_participant) for size in sizes) + study.attention_checks
    )


def background_questions(text: str) -> list[BackgroundQuestion]:
    """One per line: `Question` or `Question | answer | answer`. A repeat is asked once."""
    lines = (
        [part.strip() for part in line.split("|") if part.strip()] for line in text.splitlines()
    )
    return list({line[0]: BackgroundQuestion(line[0], line[1:]) for line in lines if line}.values())
