"""A summary of the background answers. Typed text could identify someone, so little of it shows."""

from collections import Counter, defaultdict
from typing import NamedTuple

import pandas as pd

from analysis.people.reading import in_chunks
from analysis.stats.wording import amount
from predictor.sense.wording import counted, listing
from sense_study.survey.models import Study
from sense_study.survey.running.content import background_questions

CROWD = 5
"""A typed answer is shown only if this many people gave it, and a mean only if this many did."""
MOST_SHOWN, MOSTLY = 12, 0.8


class Summary(NamedTuple):
    question: str
    people: int
    """Who answered it."""
    counts: dict[str, int]
    numbers: str
    """The mean, SD and median, if the answers are numbers. Their extremes could be recognised."""

    @property
    def sentence(self) -> str:
        opening = f"The question “{self.question}” was answered by"
        told = self.numbers or (
            self.counts and listing(f"{a} ({n:,})" for a, n in self.counts.items())
        )
        return f"{opening} {counted(self.people, 'person', 'people')}{f': {told}' * bool(told)}."


def background_of(study: Study, simulated: bool, included: pd.Index) -> list[Summary]:
    """Of the included people, for each question that any of them answered."""
    offered = dict(background_questions(study.background_questions))
    given: dict[str, list[str]] = defaultdict(list, {question: [] for question in offered})
    people = study.participants.people(simulated).usable().exclude(background={})
    for chunk in in_chunks(people, "background"):
        for answers in chunk.loc[chunk.index.isin(included), "background"]:
            for question, answer in answers.items():
                given[question] += filter(None, [str(answer).strip()])
    return [summarised(q, answers, offered.get(q, [])) for q, answers in given.items() if answers]


def summarised(question: str, answers: list[str], offered: list[str]) -> Summary:
    """
    >>> summarised("Language?", ["Dutch"] * 4 + ["dutch", "Faroese"], []).counts
    {'Dutch': 5, 'other answers': 1}
    """
    typed = [answer for answer in answers if answer not in offered]
    counts = {answer: answers.count(answer) for answer in offered}
    numbers = pd.to_numeric(pd.Series(typed, dtype=str).str.replace(",", "."), errors="coerce")
    numbers = numbers[numbers.abs() < 10_000]  # a longer one is an id or a phone's
    if not offered and len(numbers) >= max(CROWD, MOSTLY * len(typed)):
        figures = {"M": numbers.mean(), "SD": numbers.std(), "Mdn": numbers.median()}
        told = ", ".join(f"{name} = {amount(value, 1)}" for name, value in figures.items())
        of = f", of the {len(numbers):,} who gave a number" * (len(numbers) < len(typed))
        return Summary(question, len(answers), {}, told + of)
    spelt = {answer.casefold(): answer for answer, _ in reversed(Counter(typed).most_common())}
    common = Counter(answer.casefold() for answer in typed).most_common(MOST_SHOWN)
    counts |= {spelt[answer]: count for answer, count in common if count >= CROWD}
    if counts and (rest := len(answers) - sum(counts.values())):
        counts["other answers"] = counts.get("other answers", 0) + rest
    return Summary(question, len(answers), counts, "")
