from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from analysis.stats.defaults import MIN_WORDS
from predictor.cli.command import SenseCommand
from sense_study.survey.studies.access import study_named


class Command(SenseCommand):
    help = (
        "Analyse a study: write report.html, its figures as SVG and PDF and its tables as CSV, "
        "and print the findings."
    )
    out_kinds = ("folder",)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the study")
        parser.add_argument(
            "--out", type=Path, required=True, metavar="DIR", help="the folder to write to"
        )
        parser.add_argument(
            "--simulated", action="store_true", help="analyse simulated people, not real ones"
        )
        parser.add_argument(
            "--min-words",
            type=int,
            default=MIN_WORDS,
            metavar="N",
            help="analyse the n-grams found in at least N of a modality's words "
            "(default: %(default)s)",
        )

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
