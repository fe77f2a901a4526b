"""Simulated people, stored like real ones so that the report and exports can be rehearsed.

They are dealt pages and flagged by the survey's own code, but take no place in the study.
"""

from collections import Counter, defaultdict
from datetime import timedelta
from random import Random
from typing import Any

import numpy as np
from django.db import transaction
from django.utils import timezone
from filelock import FileLock

from analysis.bulk import insert_trials
from analysis.people.reading import PEOPLE_AT_ONCE, study_design
from analysis.stats.simulation import WORD_SD, choose, design_appeal
from analysis.stats.wording import counted, number
from predictor.sense.errors import SenseError
from predictor.sense.files.home import home
from predictor.sense.limits import MAX_SIMULATED_PEOPLE
from predictor.sense.progress import Progress, silent
from sense_study.survey.models import Participant, Study
from sense_study.survey.running.balancing import Page, deal
from sense_study.survey.running.flags import CHECK, CHECK_PASSED, Answer, review
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.lifecycle import discard_people

SIMULATED = "simulated"
"""The audit log's name for the act. Its entry is also the record of the settings."""

_CAREFUL_MS, _CARELESS_MS = 7000, 600


def simulate(
    study: Study,
    participants: int,
    *,
    effect: float,
    careless: float = 0,
    seed: int = 0,
    user: Any = None,
    progress: Progress = silent,
) -> None:
    """Replace the study's simulated people with new ones, who all finish.

    The share that is `careless` hurries, and picks the first words on every page.
    """
    if not 1 <= participants <= MAX_SIMULATED_PEOPLE:
        raise SenseError(f"Simulate from 1 to {MAX_SIMULATED_PEOPLE:,} participants.")
    if not 0 <= careless <= 1:
        raise SenseError("The share of careless people must be from 0 to 1.")
    if seed < 0:
        raise SenseError("The seed cannot be negative.")
    crowd = _Crowd(study, effect, careless, seed)
    with _lock(study):
        discard_people(study, Participant.Kind.SIMULATED, progress)
        people = counted(participants, "person", "people")
        settings = f"{people}, effect {number(effect)}, {careless:.0%} careless, seed {seed}"
        audit(study, user, SIMULATED, settings)
        try:
            for start in range(0, participants, PEOPLE_AT_ONCE):
                progress("Simulating people", start, participants)
                _store(study, crowd.answers(min(PEOPLE_AT_ONCE, participants - start)), start)
        except BaseException:
            # Half a simulation would not be what the log says.
            discard_people(study, Participant.Kind.SIMULATED)
            raise


def clear_simulation(study: Study, user: Any = None, progress: Progress = silent) -> int:
    """Delete the study's simulated people, and say how many there were."""
    with _lock(study):
        deleted = discard_people(study, Participant.Kind.SIMULATED, progress)
    if deleted:
        audit(study, user, "cleared the simulation", counted(deleted, "person", "people"))
    return deleted


class _Crowd:
    """People who share one sense of which words appeal."""

    def __init__(self, study: Study, effect: float, careless: float, seed: int) -> None:
        self.study, self.careless = study, careless
        self.rng, self.dealer = np.random.default_rng(seed), Random(seed)
        design = study_design(study)
        appeal, rows = design_appeal(design, effect, WORD_SD, self.rng), design.groupby("question")
        self.load: Counter[Any] = Counter()
        self.modalities: dict[str, dict[int, int]] = defaultdict(dict)
        self.appeal: dict[int, np.ndarray] = {}
        self.picks: dict[int | None, int] = {None: CHECK.picks}
        for question in study.stimuli.questions.all():
            self.appeal[question.pk] = appeal[rows.indices[question.tag]]
            self.modalities[question.modality][question.pk] = len(self.appeal[question.pk])
            self.picks[question.pk] = question.picks

    def answers(self, people: int) -> list[list[Answer]]:
        dealt = [self._deal() for _ in range(people)]
        choices = {q: iter(self._choices(q, people)) for q in self.appeal}
        everyone = []
        for pages in dealt:
            careless = self.rng.random() < self.careless
            pace = np.log(_CARELESS_MS if careless else _CAREFUL_MS) + self.rng.normal(0, 0.3)
            times = self.rng.lognormal(pace, 0.4, len(pages)).astype(int).tolist()
            answers: list[Answer] = []
            for (question, order), milliseconds in zip(pages, times, strict=True):
                if careless:
                    picks = sum(1 << option for option in order[: self.picks[question]])
                else:
                    picks = CHECK_PASSED if question is None else next(choices[question])
                answers.append((question, ",".join(map(str, order)), picks, milliseconds))
            everyone.append(answers)
        return everyone

    def _deal(self) -> list[Page]:
        each, checks = self.study.questions_per_participant, self.study.attention_checks
        pages = deal(self.modalities, self.load, each, self.dealer, checks)
        self.load.update(page.question for page in pages)
        return pages

    def _choices(self, question: int, people: int) -> list[int]:
        appeal = self.appeal[question]
        chosen = choose(np.tile(appeal, (people, 1)), self.picks[question], self.rng)
        return (chosen @ (1 << np.arange(len(appeal)))).tolist()


def _store(study: Study, everyone: list[list[Answer]], start: int) -> None:
    now, consent = timezone.now(), study.consents.first()
    people, trials = [], []
    for count, answers in enumerate(everyone, start + 1):
        duration = timedelta(milliseconds=sum(answer[3] or 0 for answer in answers))
        person = Participant(
            study=study,
            kind=Participant.Kind.SIMULATED,
            response_id=f"SIMULATED_{count:06}",
            consent=consent,
            consented_at=now - duration,
            last_seen_at=now,
            finished=True,
            finished_at=now,
            duration_seconds=duration.seconds,
            **review(study, answers),
        )
        people.append(person)
        clock = now - duration
        for position, (question, order, picks, milliseconds) in enumerate(answers):
            clock += timedelta(milliseconds=milliseconds or 0)
            trials.append((person, (position, question, order, picks, clock, milliseconds)))
    with transaction.atomic():
        Participant.objects.bulk_create(people)
        insert_trials((person.pk, *trial) for person, trial in trials)


def _lock(study: Study) -> FileLock:
    return FileLock(home() / f"simulation-{study.pk}.lock")
