from pathlib import Path
from typing import Any

from analysis.stats.defaults import MIN_WORDS
from predictor.cli.arguments import SIMULATED, STUDY, file, value
from predictor.cli.command import SenseCommand
from sense_study.survey.studies.access import study_named


class Command(SenseCommand):
    help = (
        "Analyse a study: write report.html, its figures as SVG and PDF and its tables as CSV, "
        "and print the findings."
    )
    out_kinds = ("folder",)
    arguments = [
        STUDY,
        file("--out", "the folder to write to", "DIR", required=True),
        SIMULATED,
        value("--min-words", "analyse the n-grams in at least N of a modality's words", MIN_WORDS),
    ]

    def handle(self, slug: str, out: Path, simulated: bool, min_words: int, **_: Any) -> None:
        study = study_named(slug)
        from analysis.report.build import write_report

        report = write_report(study, out, simulated, min_words, self.progress)
        if simulated:
            self.stdout.write("SIMULATED DATA: these findings say nothing about real people.")
        self.stdout.write("\n".join([report.flow.summary, *report.findings, *report.gaps]))
        if not report.flow.included and study.participants.people(not simulated).exists():
            hint = "leave out" if simulated else "add"
            self.note(f"To analyse the study's other responses, {hint} --simulated.")
        self.note(f"Wrote {out / 'report.html'}, with its tables and figures.")
