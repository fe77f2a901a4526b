import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from analysis.formats.exporting.kinds import FORMATS, OPTIONS
from predictor.cli.command import SenseCommand
from predictor.sense.errors import SenseError
from predictor.sense.files.writing import replacing
from sense_study.survey.studies.access import study_named


class Command(SenseCommand):
    help = "Export a study's responses, design or survey."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the study's short name")
        parser.add_argument(
            "--format",
            choices=FORMATS,
            default="qualtrics",
            help="; ".join(f"{name} = {kind.label}" for name, kind in FORMATS.items()),
        )
        parser.add_argument("--out", type=Path, metavar="F", help="default: standard output")
        for option, meaning in OPTIONS.items():
            parser.add_argument(f"--{option.replace('_', '-')}", action="store_true", help=meaning)

    def handle(self, *args: Any, **options: Any) -> None:
        from analysis.formats.exporting.records import Export
        from analysis.formats.exporting.writing import write_export

        chosen = {option: options[option] for option in OPTIONS}
        export = Export(study_named(options["slug"]), **chosen, progress=self.progress)
        path = options["out"]
        if path is None or str(path) == "-":
            if options["format"] == "bundle" and sys.stdout.isatty():
                raise SenseError("A bundle is a ZIP file. Name it with --out.")
            who = write_export(sys.stdout.buffer, export, options["format"])
        else:
            with replacing(path) as draft, draft.open("wb") as out:
                who = write_export(out, export, options["format"])
            who = f"Wrote {path}. {who}"
        self.note(who.strip())
