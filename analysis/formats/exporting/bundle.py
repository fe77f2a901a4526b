"""A Psych-DS dataset as a ZIP, fit to publish: it holds nothing that identifies a participant."""

import io
import json
import re
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, TextIO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
from django.template import Engine
from django.template.loader import render_to_string

from analysis.formats.exporting import columns
from analysis.formats.exporting.long_table import write_words
from analysis.formats.exporting.records import Export, Record
from analysis.formats.exporting.results import EFFECTS, result_columns, results_of
from analysis.formats.ngram_file import write_ngram_ratings
from analysis.planning.preregistration import preregistration
from analysis.stats.responses import Responses
from predictor.media.packing import pack_media
from predictor.sense.files.safe_csv import write_rows, write_table
from predictor.sense.wording import counted, listed
from sense_study.survey.models.study import RULES

_SETTINGS = (
    *("instructions", "questions_per_participant", "quota", "attention_checks"),
    *RULES,
    *("is_demo", "in_blocks"),
)


def write_bundle(out: BinaryIO, export: Export) -> None:
    study = export.study
    people = [columns.ANONYMOUS_ID, *(c for c in columns.person_columns(export) if c.shareable)]
    with_words = [c for c in people if c.name in ("response_id", "simulated", "included")]
    name = (re.sub("[^A-Za-z0-9]", "", study.slug) or "sense") + "Simulated" * export.simulated
    people_file = f"data/study-{name}_description-participants_data.csv"
    words_file = f"data/study-{name}_description-words_data.csv"
    codebook = {
        people_file: {column.name: column.description for column in people},
        words_file: {c.name: c.description for c in with_words}
        | columns.word_columns(export)
        | columns.answer_columns(export),
        "materials/design.csv": columns.design_columns(export),
    }
    description = _description(export, codebook[people_file] | codebook[words_file])

    person_rows = []
    answers = array("q")

    def records() -> Iterator[Record]:
        """One pass gives tables and results, so they agree even while people are answering."""
        for record in export.records():
            person_rows.append([column.value(record) for column in people])
            for answer in record.answers if record.person.included else ():
                answers.extend((record.number, answer.question, answer.picks))
            yield record

    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=2) as archive:
        with _text(archive, words_file) as file:
            write_words(file, export, records(), with_words)
        with _text(archive, people_file) as file:
            write_rows(file, [codebook[people_file], *person_rows])
        with _text(archive, "dataset_description.json") as file:
            json.dump(description, file, indent=2, ensure_ascii=False)
        media = _write_materials(archive, export)
        results = _write_results(archive, export, np.reshape(answers, (-1, 3)))
        codebook |= results
        if planned := study.fixed_plan is not None:
            archive.writestr("documentation/preregistration_draft.md", preregistration(study).text)
        with _text(archive, "documentation/codebook.csv") as file:
            entries = [(name, *entry) for name, own in codebook.items() for entry in own.items()]
            write_rows(file, [("file", "column", "description"), *entries])
        with _text(archive, "README.md") as file:
            context = {
                "dataset": description,
                "people": people_file,
                "words": words_file,
                "media": media,
                "planned": planned,
                "scored": bool(results),
                "tested": EFFECTS in results,
                "task": study.stimuli.task,
            }
            file.write(render_to_string("formats/bundle_readme.md", context))


def _write_materials(archive: ZipFile, export: Export) -> int:
    """Says how many sounds and pictures there were."""
    study = export.study
    with _text(archive, "materials/design.csv") as file:
        write_table(file, export.design_file)
    if study.stimuli.ngram_ratings.exists():
        with _text(archive, "materials/ngram_ratings.csv") as file:
            write_ngram_ratings(file, study)
    provenance = {
        "stimuli": study.stimuli.provenance,
        "survey": {name: getattr(study, name) for name in _SETTINGS},
        "plan_at_opening": study.fixed_plan,
    }
    with _text(archive, "materials/provenance.json") as file:
        json.dump(provenance, file, indent=2, ensure_ascii=False)
    return pack_media(archive, study.stimuli)


def _write_results(
    archive: ZipFile, export: Export, answers: np.ndarray
) -> dict[str, dict[str, str]]:
    """Gives their part of the codebook."""
    export.progress("Scoring the items", 0, 0)
    trials = pd.DataFrame(answers, columns=["participant", "question", "picks"])
    trials["question"] = trials["question"].map(export.tags)
    results = results_of(export, Responses.from_trials(export.design, trials))
    for path, table in results.items():
        with _text(archive, path) as file:
            write_table(file, table)
    if results:
        script = Engine.get_default().get_template("formats/effects.R")
        archive.writestr("analysis/effects.R", script.source)
    return {path: result_columns(table) for path, table in results.items()}


@contextmanager
def _text(archive: ZipFile, name: str) -> Iterator[TextIO]:
    with io.TextIOWrapper(archive.open(name, "w", force_zip64=True), "utf-8", newline="") as file:
        yield file


def _description(export: Export, variables: dict[str, str]) -> dict[str, Any]:
    warning = "SIMULATED: a program made up these answers. " * export.simulated
    items = counted(export.design["word"].nunique(), "item")
    dimensions = export.design["modality"].unique().tolist()
    return {
        "@context": "https://schema.org/",
        "@type": "Dataset",
        "name": export.study.title + " (simulated)" * export.simulated,
        "description": f"{warning}Judgements of {items} on {listed(dimensions, 12)}, "
        f"in the {export.study.stimuli.task.name} task.",
        "variableMeasured": [
            {"@type": "PropertyValue", "name": name, "description": description}
            for name, description in variables.items()
        ],
    }
