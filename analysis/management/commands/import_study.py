from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from predictor.cli.command import SenseCommand


class Command(SenseCommand):
    help = (
        "Make a study from your own stimuli, with responses collected in Qualtrics, or add "
        "responses to a study. All or nothing; running it again adds nobody twice."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the study's short name")

        def file(option: str, help: str) -> None:
            parser.add_argument(option, type=Path, metavar="F", help=help)

        file("--design", "question,modality,prompt,word,role,rating; needed for a new study")
        file("--responses", "a Qualtrics export: CSV, TSV, XLSX or ZIP")
        file("--ngram-ratings", "ngram and a column per modality, for the sublexical analysis")
        file("--qsf", "the survey's QSF, if its choices are not numbered in the design's order")
        parser.add_argument(
            "--date-order",
            choices=["dmy", "mdy"],
            default="",
            help="for dates such as 4/5/2025, if the file does not settle it",
        )
        parser.add_argument(
            "--time-zone",
            default="",
            metavar="ZONE",
            help="such as America/Denver, for a file that names none (default: UTC)",
        )
        parser.add_argument(
            "--consent-column",
            default="",
            metavar="NAME",
            help="the consent question's column (default: consent, if there is one)",
        )
        parser.add_argument(
            "--consent-answer",
            default="",
            metavar="TEXT",
            help="the answer that means consent (default: 1, Yes, I agree and the like)",
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="show what was found, and store nothing"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from analysis.formats.importing.plan import plan_import
        from analysis.formats.qualtrics.response_file import Hints

        hints = Hints(**{name: options[name] for name in Hints.__dataclass_fields__})
        files = options["design"], options["responses"], options["ngram_ratings"]
        plan = plan_import(options["slug"], *files, hints, self.progress)
        if not options["dry_run"]:
            plan.carry_out(progress=self.progress)
        for name, value in plan.facts().items():
            self.stdout.write(f"{name}: {value}")
        for note in plan.notes:
            self.note(note)
        if options["dry_run"]:
            self.note("Nothing was stored.")
