from pathlib import Path
from typing import Any

from analysis.stats.defaults import MIN_WORDS
from predictor.cli.arguments import SIMULATED, STUDY, file, value, values
from predictor.cli.command import SenseCommand
from sense_study.survey.studies.access import study_named


class Command(SenseCommand):
    help = (
        "Analyse a study: write report.html, a manuscript for Word, figures as SVG and PDF and "
        "tables as CSV, and print the findings."
    )
    out_kinds = ("folder",)
    arguments = [
        STUDY,
        file("--out", "the folder to write to", "DIR", required=True),
        values(
            "--predictor",
            "test these variables of the items together (default: the planned analysis)",
            dest="predictors",
            metavar="VARIABLE",
        ),
        SIMULATED,
        value("--min-words", "analyse the n-grams in at least N of a modality's words", MIN_WORDS),
    ]

    def handle(self, slug: str, out: Path, simulated: bool, min_words: int, **options: Any) -> None:
        study = study_named(slug)
        from analysis.report.build import WARNING, write_report

        predictors = options["predictors"] or ()
        report = write_report(study, out, simulated, min_words, self.progress, predictors)
        if simulated:
            self.stdout.write(WARNING)
        self.stdout.write("\n".join([report.flow.summary, *report.findings, *report.gaps]))
        if not report.flow.included and study.participants.people(not simulated).exists():
            hint = "leave out" if simulated else "add"
            self.note(f"To analyse the study's other responses, {hint} --simulated.")
        self.note(f"Wrote {out / 'report.html'}, with its manuscript, tables and figures.")
