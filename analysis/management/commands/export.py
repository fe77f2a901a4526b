import sys
from typing import Any

from analysis.formats.exporting.kinds import FORMATS, OPTIONS
from predictor.cli.arguments import OUT, STUDY, flag, switch, value
from predictor.cli.command import SenseCommand
from predictor.sense.errors import SenseError
from predictor.sense.files.writing import replacing
from sense_study.survey.studies.access import COMMAND_LINE, study_named

_FORMATS = "; ".join(f"{name} = {kind.label}" for name, kind in FORMATS.items())


class Command(SenseCommand):
    help = "Export a study's responses, design or survey."
    arguments = [
        STUDY,
        value("--format", _FORMATS, "qualtrics", choices=FORMATS),
        OUT,
        *(switch(flag(option), meaning) for option, meaning in OPTIONS.items()),
    ]

    def handle(self, *args: Any, **options: Any) -> None:
        from analysis.formats.exporting.records import Export
        from analysis.formats.exporting.writing import write_export

        chosen = {option: options[option] for option in OPTIONS}
        export = Export(study_named(options["slug"]), **chosen, progress=self.progress)
        path = options["out"]
        if path is None or str(path) == "-":
            if options["format"] == "bundle" and sys.stdout.isatty():
                raise SenseError("A bundle is a ZIP file. Name it with --out.")
            who = write_export(sys.stdout.buffer, export, options["format"], COMMAND_LINE)
        else:
            with replacing(path) as draft, draft.open("wb") as out:
                who = write_export(out, export, options["format"], COMMAND_LINE)
            who = f"Wrote {path}. {who}"
        self.note(who.strip())
        nobody = FORMATS[options["format"]].has_people and not export.people.exists()
        if nobody and export.study.participants.people(simulated=True).exists():
            self.note("To export them, add --simulated.")
