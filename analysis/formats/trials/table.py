"""What a table of trials holds, whatever its layout."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.formats.cells import per_value
from analysis.formats.qualtrics.cells import TRUTH
from analysis.stats.groups import differs, firsts, groups_of
from analysis.stats.responses import Responses
from predictor.sense import limits
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import Reading
from predictor.sense.files.values import numbers, refuse
from predictor.sense.questions import Asked
from predictor.sense.questions.design import picks_in, task_of
from predictor.sense.wording import listed


@dataclass
class Trials:
    """The arrays have a row for each answer, by person and then in the order given."""

    design: pd.DataFrame
    people: pd.DataFrame
    """The fields of a participant that the file gives."""
    row: np.ndarray
    """In the file."""
    person: np.ndarray
    question: np.ndarray
    """A place among the design's questions."""
    marks: np.ndarray
    """With a column for each option, in the order of the design, and 0 past the last."""
    places: np.ndarray
    """Like `marks`: each option's place on the page, from 1, or 0 if that is unknown."""
    response_ms: np.ndarray
    trial: np.ndarray
    """Where the file does not say in which order a person met the questions, this is all 0."""
    background: Sequence[str] = ()
    """The questions that people's `background` answers."""

    def __post_init__(self) -> None:
        # A fit's last digits depend on the order, so an unknown one is the design's, as it is in
        # Qualtrics' files. Only the file's order can tell a repeat from the first answer.
        once = groups_of(self.person, self.question).max() + 1 == len(self.person)
        order = np.lexsort((self.question * once, self.trial, self.person))
        for name in "row", "person", "question", "marks", "places", "response_ms", "trial":
            setattr(self, name, getattr(self, name)[order])
        if len(self.people) > limits.MAX_RESPONSES:
            raise SenseError(f"The file is over the limit of {limits.MAX_RESPONSES:,} people.")
        if np.bincount(self.person).max() > limits.MAX_ANSWERS_EACH:
            raise SenseError(
                f"One person may give at most {limits.MAX_ANSWERS_EACH:,} answers. "
                "Check which column is the participant.",
                "column",
            )

    def check_answers(self, file: str) -> None:
        """Each different pattern of marks is checked once."""
        task, picks = task_of(self.design), picks_in(self.design).to_numpy()[self.question]
        sizes = np.bincount(pd.factorize(self.design["question"])[0])[self.question]
        for at in firsts(groups_of(sizes, picks, *self.marks.T)):
            where, marks = f"{file}, row {self.row[at]}", self.marks[at, : sizes[at]].tolist()
            if sizes[at] > limits.MAX_OPTIONS:
                raise SenseError(f"{where} is over the limit of {limits.MAX_OPTIONS} options.")
            if flaw := task.flaw(sizes[at], picks[at], ()):
                raise SenseError(f"{where} {flaw}")
            if not task.fits(Asked(task, "", picks[at], ()), marks):
                raise SenseError(
                    f"{where}: this answer picks {sum(map(bool, marks))} of {sizes[at]} items, "
                    "unlike what its question asks for. Correct it, or remove it."
                )

    @property
    def picks(self) -> np.ndarray:
        return np.asarray(task_of(self.design).pack(self.marks.T))

    @property
    def simulated(self) -> bool:
        return bool(self.people["kind"].iloc[0] == "simulated")

    @property
    def included(self) -> np.ndarray:
        people = self.people
        left_out = people.filter(["excluded_reason", "beyond_quota"]).astype(bool).any(axis=1)
        return (people["finished"] & ~left_out).to_numpy()

    def responses(self) -> Responses:
        kept = self.included[self.person]
        answers = {
            "participant": self.people["response_id"].to_numpy()[self.person[kept]],
            "question": self.design["question"].unique()[self.question[kept]],
            "picks": self.picks[kept],
        }
        return Responses.from_trials(self.design, pd.DataFrame(answers), self.simulated)


def people_in(
    ids: pd.Series, simulated: pd.Series | None, file: str
) -> tuple[np.ndarray, pd.DataFrame]:
    """Each row's person, and the table of them."""
    names = ids.drop_duplicates().astype(str)
    refuse(file, names, names == "", "is empty. Every row needs its participant.")
    refuse(file, names, names.str.len() > 100, "is over 100 characters.")
    people = pd.DataFrame({"response_id": names.to_numpy(), "finished": True})
    people["kind"] = "imported"
    if simulated is not None:
        flags = truths(simulated, file)
        mixed = pd.Series(differs(flags, np.zeros(len(flags), int)), flags.index)
        reason = "differs from the first row. Real and simulated people need a file each."
        refuse(file, simulated, mixed, reason)
        people["kind"] = "simulated" if flags.iloc[0] else "imported"
    return pd.factorize(ids)[0], people


def note_unused(reading: Reading, columns: dict[str, list[str]]) -> None:
    """By the reason."""
    if told := [f"{listed(names, 20)} ({why})" for why, names in columns.items() if names]:
        reading.notes.append(f"Columns left out: {'; '.join(told)}.")


def truths(column: pd.Series, file: str) -> pd.Series:
    def read(cells: pd.Series) -> pd.Series:
        values = cells.str.lower().map(TRUTH | {"": False, "na": False})
        refuse(file, cells, values.isna(), "must be 1 or 0.")
        return values.astype(bool)

    return per_value(column, read)


def milliseconds(column: pd.Series | None, rows: int, file: str, unit: int = 1) -> np.ndarray:
    """NaN where unknown, as is a negative time: some programs mark a time-out so."""
    if column is None:
        return np.full(rows, np.nan)
    times = per_value(column, lambda cells: numbers(cells, file) * unit).round()
    return times.where(times.between(0, 2**31 - 1)).to_numpy()
