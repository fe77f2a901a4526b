"""Simulated people, stored like real ones so that the report and exports can be rehearsed.

They are dealt pages and flagged by the survey's own code, but take no place in the study.
"""

from collections.abc import Iterator
from datetime import timedelta
from itertools import count

import numpy as np
from django.db import transaction
from django.utils import timezone

from analysis.people.reading import PEOPLE_AT_ONCE, study_design
from analysis.people.storing import Person, store_people
from analysis.stats.cause import cause_in
from analysis.stats.defaults import EFFECT
from analysis.stats.simulation import Effect, Judges
from analysis.stats.wording import number
from predictor.sense.errors import SenseError
from predictor.sense.limits import MAX_SIMULATED_PEOPLE
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.questions import Task
from predictor.sense.wording import counted
from sense_study.survey.models import Participant, Study
from sense_study.survey.models.participant import Answer
from sense_study.survey.running.balancing import Page
from sense_study.survey.running.content import content_of, dealt_in_turn
from sense_study.survey.running.flags import review
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.backstage import moving_people, retire_simulation

_CAREFUL_MS, _CARELESS_MS = 7000, 600


def simulate(
    study: Study,
    actor: Actor,
    participants: int,
    *,
    effect: float | None = None,
    predictor: str = "",
    slope_sd: float | None = None,
    mean_sd: float | None = None,
    careless: float = 0,
    seed: int = 0,
    progress: Progress = silent,
    last_step: LastStep = transaction.atomic,
) -> None:
    """Replace the study's simulated people with new ones, who all finish.

    The effect and its predictor default to the plan's. The share that is `careless` hurries, and
    picks what comes first on every page.
    """
    if not 1 <= participants <= MAX_SIMULATED_PEOPLE:
        raise SenseError(f"Simulate from 1 to {MAX_SIMULATED_PEOPLE:,} participants.")
    if not 0 <= careless <= 1:
        raise SenseError("The share of careless people must be from 0 to 1.")
    if seed < 0:
        raise SenseError("The seed cannot be negative.")
    effect = next(r for r in (effect, study.expected_effect, EFFECT) if r is not None)
    truth = Effect.given(effect, slope_sd=slope_sd, mean_sd=mean_sd)
    with moving_people(study):
        crowd = _Crowd(study, truth, predictor or next(iter(study.predictors), ""), careless, seed)
        admit = store_people(study, crowd.people(participants), participants, progress)
        with last_step():
            retire_simulation(study)
            admit()
            people = counted(participants, "person", "people")
            study.simulation = f"{people}, {crowd.told}, {careless:.0%} careless, seed {seed}"
            study.save(update_fields=["simulation"])
            audit(study, actor, "simulated", study.simulation)


def clear_simulation(study: Study, actor: Actor, last_step: LastStep = transaction.atomic) -> int:
    """Delete the study's simulated people, and say how many there were."""
    with moving_people(study), last_step():
        if deleted := retire_simulation(study):
            audit(study, actor, "cleared the simulation", counted(deleted, "person", "people"))
    return deleted


def _told(effect: Effect, predictor: str, task: Task) -> str:
    parts = ["no predictor"]
    if predictor:
        parts = [f"effect {number(effect.r)} of {predictor}", f"slope SD {effect.slope_sd:g}"]
    if not task.relative:
        parts.append(f"mean SD {effect.mean_sd:g}")
    return ", ".join(parts)


class _Crowd:
    """People who share one sense of which items appeal."""

    def __init__(
        self, study: Study, effect: Effect, predictor: str, careless: float, seed: int
    ) -> None:
        self.study, self.careless = study, careless
        self.rng = np.random.default_rng(seed)
        self.content, self.consent = content_of(study), study.consents.first()
        # The last simulation keeps its ids until this one has replaced it.
        taken = set(study.participants.values_list("response_id", flat=True))
        self.names = (name for n in count(1) if (name := f"SIMULATED_{n:06}") not in taken)
        self.dealt = dealt_in_turn(study, self.content, seed)
        design = study_design(study)
        self.judges = Judges.under(effect, design, predictor, self.rng)
        keys = dict(study.stimuli.questions.values_list("tag", "pk"))
        self.numbers = {keys[tag]: at for at, tag in enumerate(self.judges.questions.tags)}
        self.told = _told(effect, cause_in(design, predictor), self.judges.task)

    def people(self, total: int) -> Iterator[Person]:
        for start in range(0, total, PEOPLE_AT_ONCE):
            dealt = [next(self.dealt) for _ in range(min(PEOPLE_AT_ONCE, total - start))]
            careful = self._careful(dealt)
            for pages in dealt:
                yield self._person(list(self._answers(pages, careful)))

    def _careful(self, dealt: list[list[Page]]) -> Iterator[int]:
        """What each would answer with care to each page but the attention checks, in order."""
        asked = [
            (person, self.numbers[page.question])
            for person, pages in enumerate(dealt)
            for page in pages
            if page.question
        ]
        person, question = np.array(asked).T
        return iter(self.judges.answers(person, question, self.rng).tolist())

    def _answers(self, pages: list[Page], careful: Iterator[int]) -> Iterator[Answer]:
        task, careless = self.content.task, self.rng.random() < self.careless
        pace = np.log(_CARELESS_MS if careless else _CAREFUL_MS) + self.rng.normal(0, 0.3)
        times = self.rng.lognormal(pace, 0.4, len(pages)).astype(int).tolist()
        for (question, order), milliseconds in zip(pages, times, strict=True):
            picks = next(careful) if question else task.passing
            if careless:
                picks = task.pack_shown(task.hurry(self.content.asked(question)), order)
            yield Answer(question, ",".join(map(str, order)), picks, milliseconds)

    def _person(self, answers: list[Answer]) -> Person:
        now = timezone.now()
        duration = timedelta(milliseconds=sum(answer.response_ms or 0 for answer in answers))
        return Participant(
            kind=Participant.Kind.SIMULATED,
            response_id=next(self.names),
            consent=self.consent,
            consented_at=now - duration,
            last_seen_at=now,
            finished=True,
            finished_at=now,
            duration_seconds=duration.seconds,
            **review(self.study, answers),
        ), answers
