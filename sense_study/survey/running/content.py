"""What a study asks."""

from functools import lru_cache
from typing import Any, NamedTuple

from predictor.models import Option
from sense_study.survey.models import Study
from sense_study.survey.running.flags import Item

MAX_BACKGROUND_ANSWER = 500


class BackgroundQuestion(NamedTuple):
    text: str
    answers: list[str]  # Empty for free text.


def read_items(stimuli_id: int) -> dict[int, Item]:
    """The questions by id, in the order of the design. Roles and ratings stay behind."""
    rows = (
        Option.objects.filter(question__stimuli=stimuli_id)
        .order_by("question__position", "index")
        .values_list(
            "question", "question__prompt", "question__picks", "question__modality", "word"
        )
    )
    items: dict[int, Item] = {}
    for question, prompt, picks, modality, word in rows:
        earlier = items[question].words if question in items else ()
        items[question] = Item(prompt, picks, (*earlier, word), modality)
    return items


def items(stimuli_id: int, state: str, created_at: Any) -> dict[int, Item]:
    """Only a draft's stimuli can change, so each process may keep any other study's."""
    if state == Study.State.DRAFT:
        return read_items(stimuli_id)
    return _frozen_items(stimuli_id, created_at)


@lru_cache(maxsize=64)
def _frozen_items(stimuli_id: int, created_at: Any) -> dict[int, Item]:
    # The time is in the key because a restored or rolled-back database reuses ids.
    return read_items(stimuli_id)


def by_modality(questions: dict[int, Item]) -> dict[str, dict[int, int]]:
    """Each question's number of options, as the balancer takes them."""
    modalities: dict[str, dict[int, int]] = {}
    for question, item in questions.items():
        modalities.setdefault(item.modality, {})[question] = len(item.words)
    return modalities


def page_count(study: Study) -> int:
    modalities = by_modality(items(study.stimuli_id, study.state, study.created_at))
    asked = sum(min(len(group), study.questions_per_participant) for group in modalities.values())
    return asked + study.attention_checks


def background_questions(text: str) -> list[BackgroundQuestion]:
    """One per line: `Question` or `Question | answer | answer`. A repeat is asked once."""
    lines = (
        [part.strip() for part in line.split("|") if part.strip()] for line in text.splitlines()
    )
    return list({line[0]: BackgroundQuestion(line[0], line[1:]) for line in lines if line}.values())
