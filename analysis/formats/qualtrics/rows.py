"""One row of a Qualtrics export as a response, or the reason for leaving it out."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from analysis.formats.found import Response
from analysis.formats.qualtrics import times
from analysis.formats.qualtrics.answer_columns import answer_columns
from analysis.formats.qualtrics.cells import CellError, is_empty, number, trial_run, truth
from analysis.formats.qualtrics.consenting import consents, is_about_consent, own_answers
from analysis.formats.qualtrics.header import Column
from analysis.formats.qualtrics.layout import Numbered
from analysis.formats.qualtrics.qsf_reading import NO_SURVEY, read_survey
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key

_DATES = ("startdate", "enddate")


@dataclass(frozen=True)
class Hints:
    """What a file may leave open."""

    date_order: str = ""
    time_zone: str = ""
    consent_column: str = ""
    consent_answer: str = ""
    real_status: str = ""
    qsf: Path | None = None
    language: str = ""


NO_HINTS = Hints()


class RowReader:
    def __init__(
        self,
        columns: list[Column],
        sample: list[list[str]],
        items: list[Numbered],
        hints: Hints,
        file: str,
    ) -> None:
        codings, self.base_language = read_survey(hints.qsf) if hints.qsf else NO_SURVEY
        self.language_codes: Counter[str] = Counter()
        self.own_answers = own_answers()
        self.answers = answer_columns(columns, sample, items, codings, file)
        others = self.answers.others
        self.columns = {column.key: column for column in reversed(others)}
        self.background = [c for c in others if re.fullmatch(r"background\d+", c.key)]
        self.hints = hints
        self.consent = self.columns.get(name_key(hints.consent_column or "consent"))
        unsaid = self.consent is None and name_key(hints.consent_column) != "none"
        if unsaid and (hints.consent_column or hints.consent_answer):
            raise SenseError(f"{file} has no column named {hints.consent_column or 'consent'}.")
        self.like_consent = list(filter(is_about_consent, others)) if unsaid else []
        self.dates = [self.columns.get(key) for key in _DATES]
        self.zone_name = next(
            (c.time_zone for c in self.dates if c and c.time_zone), hints.time_zone
        )
        self.zone = times.zone_named(self.zone_name or "UTC")

    def read(self, row: int, cells: list[str]) -> Response | str:
        """The row's response, or why it is left out."""

        def cell(key: str) -> str:
            return cells[self.columns[key].at] if key in self.columns else ""

        def flag(key: str) -> bool | None:
            return None if is_empty(cell(key)) else truth(cell(key), self.columns[key])

        def count(key: str) -> int | None:
            value = number(cell(key), self.columns[key]) if key in self.columns else None
            return None if value is None else int(value)

        if cells.count("") == len(cells) - 1 and not self.answers.any_in(cells):
            return "with only one cell filled"
        simulated = flag("simulated")
        if not simulated and (
            reason := self._not_real(cell("status"), cell("distributionchannel"))
        ):
            return reason
        if not self._consented(cells):
            return "no consent"
        finished, progress = flag("finished"), count("progress")
        if finished is None and progress is not None:
            finished = progress == 100
        answers, checks = self.answers.read(cells, finished)
        if finished and not answers:
            return "ended without an answer"
        if len(cell("responseid")) > 100:
            raise CellError(self.columns["responseid"], "an id may have at most 100 characters.")
        excluded = cell("excludedreason")
        fields = {
            "response_id": cell("responseid"),
            "kind": "simulated" if simulated else "imported",
            "finished": finished,
            "beyond_quota": bool(flag("beyondquota")),
            "duration_seconds": count("durationinseconds"),
            "background": {c.label or c.name: cells[c.at] for c in self.background if cells[c.at]},
        }
        if flag("flagspeeding") is not None:
            fields["flag_speeding"] = flag("flagspeeding")
            fields["flag_same_positions"] = bool(flag("flagsamepositions"))
            fields["failed_checks"] = min(count("failedchecks") or 0, 1000)
        if "excludedreason" in self.columns:
            fields["excluded_reason"] = "" if excluded == "NA" else excluded[:300]
        self.language_codes[cell("userlanguage") or self.base_language] += 1
        return Response(row, answers, fields, [cell(key) for key in _DATES], checks)

    def _not_real(self, status: str, channel: str) -> str:
        real = set(map(name_key, self.hints.real_status.split(","))) - {""}
        if real and name_key(status) in real:
            return trial_run("", channel) or ""
        reason = trial_run(status, channel)
        if reason is None and not real:
            raise CellError(
                self.columns["status"],
                f"it is not clear whether {status[:50]!r} marks a participant, or a preview, test "
                "or spam. Give every status that marks a participant.",
                "real_status",
            )
        return f"with the status {status[:50]}" if reason is None else reason

    def _consented(self, cells: list[str]) -> bool:
        if self.consent is None:
            self._ask_about_refusals(cells)
            return True
        answer = cells[self.consent.at]
        if self.hints.consent_answer:
            return answer.casefold() == self.hints.consent_answer.strip().casefold()
        agreed = consents(answer, self.own_answers)
        if agreed is None:
            raise CellError(
                self.consent,
                f"it is not clear whether {answer[:50]!r} agrees. "
                "Give the answer that means consent.",
                "consent_answer",
            )
        return agreed

    def _ask_about_refusals(self, cells: list[str]) -> None:
        """Such a question may as well be about something else, such as being contacted again."""
        for column in self.like_consent:
            answer = cells[column.at]
            refuses = not is_empty(answer) and consents(answer, self.own_answers) is False
            if refuses and self.answers.any_in(cells):
                raise CellError(
                    column,
                    f"{answer[:50]!r} may refuse consent. Name the column that holds consent to "
                    "take part, or say none.",
                    "consent_column",
                )

    def add_times(self, response: Response, day_first: bool | None) -> None:
        start, end = (
            times.local_time(date, column, day_first) if column else None
            for date, column in zip(response.dates, self.dates, strict=True)
        )
        start, end = times.in_utc(start, end, self.zone, response.fields["duration_seconds"])
        response.fields |= {"consented_at": start, "last_seen_at": end}

    def notes(self) -> list[str]:
        """What was assumed, for the researcher to check."""
        unread, halves = self.answers.unread_times, self.answers.half_answered
        notes = {
            f"Response times left out, since they are no longer numbers: {unread:,}.": unread,
            "The file has choice numbers but not their words, so choice 1 was taken as a "
            "question's first word in the design, and so on. If the survey did not come from "
            "this study's QSF, check that, or give its QSF.": self.answers.assumed_numbering,
            "The file names no time zone, so its times were taken as UTC.": (
                any(self.dates) and not self.zone_name
            ),
            "No consent column was read, so everyone who answered counts as consenting.": (
                self.consent is None
            ),
            "The file does not say who finished, so those with a full set of answers did.": (
                self.columns.keys().isdisjoint(["finished", "progress"])
            ),
            f"Half-answered pages left out of unfinished responses: {halves}.": halves,
        }
        return [note for note, applies in notes.items() if applies]
