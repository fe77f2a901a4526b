"""What a researcher asks on each dimension."""

from collections.abc import Iterable, Mapping, Sequence

from predictor.sense import limits
from predictor.sense.composing.plan import Plan
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key
from predictor.sense.modalities import MODALITIES
from predictor.sense.questions import Task
from predictor.sense.questions.design import labels_in

STANDARD = {name_key(modality): modality for modality in MODALITIES}


def split_asks(given: Iterable[str]) -> list[tuple[str, str]]:
    """
    >>> split_asks(["size=Is 1 = small?"])
    [('size', 'Is 1 = small?')]
    """
    pairs = [text.partition("=") for text in given]
    if bare := [name for name, equals, _ in pairs if not equals]:
        raise SenseError(f'{bare[0]!r} names no dimension. Write it like size="Which is biggest?".')
    return [(name, text) for name, _, text in pairs]


def split_labels(given: Iterable[Sequence[str]], dimensions: Sequence[str]) -> dict[str, str]:
    """Labels come as separate words, or parted by bars. Those for all dimensions are under "".

    >>> split_labels([["1 = no", "yes"], ["size=small|big"]], ["size", "age"])
    {'': '1 = no|yes', 'size': 'small|big'}
    """
    labels: dict[str, str] = {}
    for text in map("|".join, given):
        name, equals, rest = text.partition("=")
        # A slip in a dimension's name must not pass for part of a label.
        own = name_key(name) in map(name_key, dimensions) or name.isidentifier()
        labels |= {name: rest} if equals and own else {"": text}
    return labels


def checked_asks(given: Mapping[str, str] | Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each dimension's prompt. `Foot/leg` is the modality `foot_leg`."""
    asks: dict[str, str] = {}
    for written, prompt in given.items() if isinstance(given, Mapping) else given:
        name, key = " ".join(written.split()), name_key(written)
        if not key or len(name) > limits.MAX_WORD_LENGTH or "|" in name:
            raise SenseError(
                f"{name[:120]!r} cannot name a dimension: use a word or two, such as size."
            )
        if key in map(name_key, asks):
            raise SenseError(f"The dimension {name!r} is asked about twice. Give each one prompt.")
        asks[STANDARD.get(key, name)] = checked_prompt(prompt, name)
        if len(asks) > limits.MAX_DIMENSIONS:
            raise SenseError(f"A study can have at most {limits.MAX_DIMENSIONS} dimensions.")
    return asks


def checked_prompt(prompt: str, dimension: str) -> str:
    if not 0 < len(prompt := " ".join(prompt.split())) <= limits.MAX_PROMPT_LENGTH:
        raise SenseError(
            f"The dimension {dimension!r} needs a question, of at most "
            f"{limits.MAX_PROMPT_LENGTH:,} characters."
        )
    return prompt


def checked_labels(
    given: Mapping[str, str] | str, asks: Mapping[str, str], plan: Plan
) -> dict[str, str]:
    """By dimension. Those under no name go with every dimension that has none of its own."""
    named = {"": given} if isinstance(given, str) else given
    labels = {name_key(name): text for name, text in named.items()}
    if strays := [name for name in named if name_key(name) not in ("", *map(name_key, asks))]:
        raise SenseError(f"There are labels for {strays[0]!r}, but no question.", "labels")
    shape = plan.task, plan.set_size, plan.picks
    return {
        name: checked_label_text(labels.get(name_key(name), labels.get("", "")), name, *shape)
        for name in asks
    }


def checked_label_text(text: str, dimension: str, task: Task, options: int, picks: int) -> str:
    labels = labels_in(" ".join(text.split()))
    if len(text) > limits.MAX_PROMPT_LENGTH:
        raise SenseError(f"Labels may have at most {limits.MAX_PROMPT_LENGTH:,} characters.")
    if flaw := task.flaw(options, picks, labels):
        how = f" Separate labels with a bar. {task.labelling}" if labels and task.labelling else ""
        raise SenseError(f"The question on {dimension} {flaw}{how}")
    return " | ".join(labels).strip() if any(labels) else ""
