"""Rewording a draft's questions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, Count, F, Min, Q, TextField, Value, When
from django.utils.translation import gettext

from predictor.models import Question, StimulusSet
from predictor.sense import modalities
from predictor.sense.composing.asking import checked_label_text, checked_prompt
from predictor.sense.errors import SenseError
from sense_study.survey.language import speaking
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit


class Prompt(NamedTuple):
    """The questions of a dimension that are worded alike."""

    dimension: str
    text: str
    labels: str
    first: int
    """The position of the first."""
    questions: int
    picks: int

    @property
    def name(self) -> str:
        return modalities.label(self.dimension)


def prompts_of(stimuli: StimulusSet) -> list[Prompt]:
    alike = stimuli.questions.order_by().values_list("modality", "prompt", "labels")
    rows = alike.annotate(first=Min("position"), count=Count("pk"), least=Min("picks"))
    return [Prompt(*row) for row in rows.order_by("first")]


def guessed_prompts(study: Study, prompts: Sequence[Prompt]) -> str:
    """A warning, if some were made from nothing but a dimension's name."""
    with speaking(study):
        guessed = [
            prompt.dimension
            for prompt in prompts
            if prompt.dimension not in modalities.MODALITIES
            and prompt.text == modalities.prompt(prompt.dimension, prompt.picks, gettext)
        ]
    names = ", ".join(guessed[:5]) + " and others" * (len(guessed) > 5)
    return names and f"The question on {names} is a guess from the name alone. Write your own."


def why_fixed(study: Study) -> str | None:
    if study.may_have_been_seen():
        return "People may have seen the prompts, so they are fixed. To change one, copy the study."
    return None


def checked_wording(
    stimuli: StimulusSet, prompt: Prompt, text: str, labels: str
) -> tuple[str, str]:
    question = Question.objects.get(stimuli=stimuli, position=prompt.first)
    shape = stimuli.task, question.options.count(), question.picks
    name = prompt.dimension
    return checked_prompt(text, name), checked_label_text(labels, name, *shape)


@transaction.atomic
def reword(study: Study, actor: Actor, changes: Mapping[Prompt, tuple[str, str]]) -> None:
    """Give each its new text and labels, all at once, so that two may change places."""
    study.lock()
    if reason := why_fixed(study):
        raise SenseError(reason)
    changes = {
        prompt: checked_wording(study.stimuli, prompt, *new)
        for prompt, new in changes.items()
        if new != (prompt.text, prompt.labels)
    }
    if not changes:
        return
    found = {p: Q(modality=p.dimension, prompt=p.text, labels=p.labels) for p in changes}
    cases = {
        name: Case(
            *(When(found[prompt], then=Value(new[at])) for prompt, new in changes.items()),
            default=F(name),
            output_field=TextField(),
        )
        for at, name in enumerate(("prompt", "labels"))
    }
    dimensions = list(dict.fromkeys(prompt.dimension for prompt in changes))
    study.stimuli.questions.filter(modality__in=dimensions).update(**cases)
    audit(study, actor, "changed prompts", ", ".join(dimensions))


@transaction.atomic
def ask_anew(
    study: Study, actor: Actor, asks: Mapping[str, str], labels: Mapping[str, str]
) -> None:
    """By dimension. Labels under no name go with every dimension that has none of its own."""
    study.lock()
    prompts = prompts_of(study.stimuli)
    known = [prompt.dimension for prompt in prompts]
    asks, labels = (
        {
            name and modalities.modality_named(name, known, "The study"): given[name]
            for name in given
        }
        for given in (asks, labels)
    )
    changes = {
        p: (asks.get(p.dimension, p.text), labels.get(p.dimension, labels.get("", p.labels)))
        for p in prompts
    }
    reword(study, actor, changes)
