"""Responses in Qualtrics' layout: three header rows, then one row per person, in UTC."""

import io
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TextIO

from analysis.formats.exporting import columns
from analysis.formats.exporting.records import Export, Record
from analysis.formats.qualtrics import layout
from analysis.formats.qualtrics.export_answers import Stretch
from analysis.formats.qualtrics.export_size import arranged, within_limits
from analysis.formats.qualtrics.headings import Heading, heading
from analysis.formats.qualtrics.languages import qualtrics_code
from predictor.sense.files.safe_csv import csv_text, write_rows
from sense_study.survey.language import speaking

# Simulated rows are "tests", so that other software, too, keeps them from the real ones.
_STATUS = {"real": (0, "IP Address"), "imported": (4, "Imported"), "simulated": (2, "Survey Test")}


def write_qualtrics(out: TextIO, export: Export) -> str:
    """Gives a remark if the columns are not one question's each."""
    with speaking(export.study):
        return _write(out, export)


def _write(out: TextIO, export: Export) -> str:
    metadata, *about = (part(export) for part in (_metadata, _background, _embedded))
    (answers, order), remark = arranged(export, [h for p in (metadata, *about) for h in p.headings])
    parts = [metadata, answers, *about, order]
    header = io.StringIO()
    write_rows(header, zip(*(h for part in parts for h in part.headings), strict=True))
    out.write(text := header.getvalue())
    rows = ("".join(p.text(record) for p in parts)[:-1] + "\r\n" for record in export.records())
    out.writelines(within_limits(rows, export.people.count(), len(text.encode())))
    return remark


def _cells(cells: dict[Heading, Callable[[Record], object]]) -> Stretch:
    return Stretch(list(cells), lambda record: csv_text(value(record) for value in cells.values()))


def _stamp(moment: datetime | None) -> str | None:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S}" if moment else None


def _metadata(export: Export) -> Stretch:
    text, language = export.choice_text, qualtrics_code(export.study.language)
    full_set = layout.full_set(list(export.items.values()), export.study.questions_per_participant)

    def ended(record: Record) -> str | None:
        return _stamp(record.person.finished_at or record.person.last_seen_at)

    def progress(record: Record) -> int:
        return 100 if record.person.finished else min(99, 100 * len(record.answers) // full_set)

    def empty(record: Record) -> None:
        """We keep nothing that identifies a person."""

    h = heading
    return _cells(
        {
            h("StartDate", "Start Date", "startDate", timeZone="Z"): (
                lambda record: _stamp(record.person.consented_at)
            ),
            h("EndDate", "End Date", "endDate", timeZone="Z"): ended,
            h("Status", "Response Type", "status"): lambda r: _STATUS[r.person.kind][text],
            h("IPAddress", "IP Address", "ipAddress"): empty,
            h("Progress", "Progress", "progress"): progress,
            h("Duration (in seconds)", "Duration (in seconds)", "duration"): columns.DURATION.value,
            h("Finished", "Finished", "finished"): (
                lambda record: record.person.finished if text else int(record.person.finished)
            ),
            h("RecordedDate", "Recorded Date", "recordedDate", timeZone="Z"): ended,
            h("ResponseId", "Response ID", "_recordId"): columns.RESPONSE_ID.value,
            h("RecipientLastName", "Recipient Last Name", "recipientLastName"): empty,
            h("RecipientFirstName", "Recipient First Name", "recipientFirstName"): empty,
            h("RecipientEmail", "Recipient Email", "recipientEmail"): empty,
            h("ExternalReference", "External Data Reference", "externalDataReference"): empty,
            h("LocationLatitude", "Location Latitude", "locationLatitude"): empty,
            h("LocationLongitude", "Location Longitude", "locationLongitude"): empty,
            h("DistributionChannel", "Distribution Channel", "distributionChannel"): (
                lambda record: "test" if export.simulated else "anonymous"
            ),
            h("UserLanguage", "User Language", "userLanguage"): lambda record: language,
            h(layout.CONSENT_TAG, "Do you agree to take part?", layout.CONSENT_ID): (
                lambda record: "I agree" if text else 1
            ),
        }
    )


def _background(export: Export) -> Stretch:
    items = list(export.items.values())
    cells = {}
    for number, column in enumerate(columns.background_columns(export), 1):
        qid = layout.background_ids(items, number)[1]
        import_id = qid if export.background[column.description] else f"{qid}_TEXT"
        cells[heading(column.name, column.description, import_id)] = column.value
    return _cells(cells)


def _embedded(export: Export) -> Stretch:
    cells = {
        column.name.title().replace("_", ""): column.value
        for column in (*columns.PERSON, *columns.recruiter_columns(export))
        if column.name != "finished"
    }
    return _cells({heading(name, name, name): value for name, value in cells.items()})
