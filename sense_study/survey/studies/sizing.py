"""The power of a study as it now is or, if it was composed, its judgements of each item."""

from collections import Counter
from statistics import median_low, mode
from typing import NamedTuple

from django.db.models import Count

from predictor.models import Option
from predictor.sense.composing.plan import Plan
from predictor.sense.questions import CHOOSE
from predictor.sense.questions.design import FORMS, TARGET
from predictor.sense.selection.size import ENOUGH, PEOPLE, Size
from sense_study.survey.models import Study
from sense_study.survey.studies.duration import estimated_minutes


class Note(NamedTuple):
    text: str
    enough: bool


def size_note(study: Study) -> Note | None:
    """For its quota, or else the people that it was designed for."""
    if "composed" in study.stimuli.provenance:
        plan = _plan_of(study)
        return Note(plan.told(estimated_minutes(study)), plan.judgements >= plan.task.enough)
    if not (size := _size_of(study)):
        return None
    text = size.told("With its quota of" if study.quota else "With")
    if size.questions < (wanted := study.stimuli.provenance.get("planned", {}).get("questions", 0)):
        text = f"The pool could not supply {wanted} questions per modality. {text}"
    return Note(text, size.power() >= ENOUGH)


def _plan_of(study: Study) -> Plan:
    stimuli = study.stimuli
    record, last = stimuli.provenance["composed"], stimuli.questions.latest("position")
    items, size, rounds = record["items"], record["set_size"], record["rounds"]
    dimensions = (last.position + 1) * size // (items * rounds)
    people = study.quota or stimuli.provenance["planned"]["people"]
    pages = study.questions_per_participant
    return Plan(stimuli.task, items, dimensions, size, last.picks, rounds, pages, people)


def _size_of(study: Study) -> Size | None:
    """Of its typical modality and question. The formula knows no other task, nor tests of forms."""
    stimuli = study.stimuli
    rated = Option.objects.filter(question__stimuli=stimuli, role=TARGET).exclude(rating=None)
    if stimuli.task != CHOOSE or {*FORMS.columns} <= {*stimuli.variables} or not rated.exists():
        return None
    rows = stimuli.questions.values_list("pk", "modality", "picks").annotate(Count("options"))
    if not (shapes := [(picks, words - picks) for *_, picks, words in rows if 0 < picks < words]):
        return None
    counts = Counter(modality for _, modality, *_ in rows)
    questions = median_low(counts.values())
    people = study.quota or stimuli.provenance.get("planned", {}).get("people", PEOPLE)
    share = min(study.questions_per_participant, questions)
    return Size(people, len(counts), questions, share, *mode(shapes))
