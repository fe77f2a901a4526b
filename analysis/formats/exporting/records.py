"""A study's people as the exports see them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd
from django.db.models import Exists, OuterRef

from analysis.formats.qualtrics.layout import Numbered, numbered
from analysis.people.reading import in_chunks, study_design
from predictor.sense.progress import Progress, silent
from predictor.sense.provenance import language_code
from predictor.stimuli import design_table
from sense_study.survey.models import Participant, Study, Trial
from sense_study.survey.models.participant import Answer, ParticipantQuerySet
from sense_study.survey.running.content import background_questions

LANGUAGE_COLUMNS = ("study_language", "words_language")
# The secrets in a participant's links are not here, so no export can hold them.
_FIELDS = [
    *("pk", "kind", "response_id", "consent__number", "consented_at", "last_seen_at"),
    *("finished", "finished_at", "duration_seconds", "background", "included"),
    *("flag_speeding", "flag_same_positions", "failed_checks", "excluded_reason", "beyond_quota"),
]
_IDENTIFYING = ["recruiter_id__value", "completion_code"]


class Record(NamedTuple):
    number: int
    """From 1, in the order of the export."""
    person: Any
    answers: list[Answer]
    """In the order given, without attention checks."""

    @property
    def order_known(self) -> bool:
        """A file without display order says nothing of the order of its questions either."""
        return any(answer.order for answer in self.answers)


@dataclass(frozen=True)
class Export:
    """What to export. Real and simulated people are never in one file."""

    study: Study
    simulated: bool = False
    joined: bool = False
    choice_text: bool = False
    recruiter_ids: bool = False
    progress: Progress = silent

    @cached_property
    def design(self) -> pd.DataFrame:
        return study_design(self.study)

    @cached_property
    def design_file(self) -> pd.DataFrame:
        """With its languages, unless all is English, so that an import keeps them."""
        codes = self.study.language, language_code(self.study.stimuli.provenance)
        said = dict(zip(LANGUAGE_COLUMNS, codes, strict=True))
        return self.design if set(codes) == {"en"} else self.design.assign(**said)

    @cached_property
    def tags(self) -> dict[int, str]:
        """The questions' names, by primary key."""
        return dict(self.study.stimuli.questions.values_list("pk", "tag"))

    @cached_property
    def items(self) -> dict[int, Numbered]:
        """By the questions' primary keys, in the order of the design."""
        items = numbered(design_table(self.study.stimuli), self.study.stimuli.task)
        return dict(zip(self.tags, items, strict=True))

    def in_order(self, record: Record) -> bool:
        """Whether the order of their answers is known. A table of trials may give that alone."""
        imported = self.study.stimuli.provenance.get("imported", {})
        return "trial_order" in imported or record.order_known

    @property
    def people(self) -> ParticipantQuerySet:
        return self.study.participants.people(self.simulated).filter(withdrawn_at=None)

    @cached_property
    def background(self) -> dict[str, list[str]]:
        """Each background question and the answers that it offers. An import may bring more."""
        asked = dict(background_questions(self.study.background_questions))
        for people in in_chunks(self.people.exclude(background={}), "background"):
            asked |= {q: [] for answers in people["background"] for q in answers if q not in asked}
        return asked

    def records(self) -> Iterator[Record]:
        """Read a few hundred at a time, so that no query holds up a participant's answer."""
        usable = Participant.objects.usable().filter(pk=OuterRef("pk"))
        fields = [*_FIELDS, *_IDENTIFYING] if self.recruiter_ids else _FIELDS
        total, done = self.people.count(), 0
        for chunk in in_chunks(self.people):
            self.progress("Writing the responses", done, total)
            keys = chunk.index.tolist()
            some = Participant.objects.filter(pk__in=keys).annotate(included=Exists(usable))
            people = list(some.order_by("pk").values_list(*fields, named=True))
            trials = Trial.objects.filter(participant__in=keys).order_by("participant", "position")
            answers = defaultdict(list)
            for pk, *answer in trials.values_list("participant", *Answer._fields):
                if answer[0] is not None and answer[2] is not None:
                    answers[pk].append(Answer(*answer))
            for person in people:
                done += 1
                yield Record(done, person, answers[person.pk])
