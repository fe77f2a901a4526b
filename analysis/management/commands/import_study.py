from typing import Any

from analysis.formats.trials.roles import ROLES, SEVERAL, Told
from predictor.cli.arguments import MEDIA, STUDY, file, switch, value, values
from predictor.cli.command import SenseCommand
from predictor.cli.file_options import table_files
from sense_study.survey.studies.access import COMMAND_LINE


class Command(SenseCommand):
    help = (
        "Make a study from a design, a table of trials or responses collected in Qualtrics, or add "
        "responses to a study. All or nothing; running it again adds nobody twice."
    )
    arguments = [
        STUDY,
        file("--trials", "a row for each answer, or our long export; it needs no design"),
        values(
            "--column",
            f"which column of the trials is which (ROLE= for none), of: {', '.join(ROLES)}. "
            "Without trials, of the design. items:ROLE=NAME and the like are for another file",
            metavar="ROLE=NAME",
        ),
        values("--sheet", "a workbook's sheet; design:NAME and the like", metavar="NAME"),
        value(
            "--scale", "the ends of their rating scale", type=int, nargs=2, metavar=("LOW", "HIGH")
        ),
        value("--dimension", "what was judged, if no column of the trials says", ""),
        file("--items", "item, and any sound, picture and variables, for the trials' items"),
        file("--design", "a row for each option: question, modality, word and what else it needs"),
        MEDIA,
        value("--language", "a new study's, such as de (default: as the files say, or en)", ""),
        file("--responses", "a Qualtrics export: CSV, TSV, XLSX or ZIP"),
        file("--ngram-ratings", "ngram and a column per modality, for the sublexical analysis"),
        file("--qsf", "the survey's QSF, if its choices are not numbered in the design's order"),
        value("--date-order", "for dates such as 4/5/2025", "", choices=["dmy", "mdy"]),
        value("--time-zone", "such as America/Denver, if the file names none (default: UTC)", ""),
        value("--consent-column", "the consent question's column, or none (default: consent)", ""),
        value("--consent-answer", "the answer that consents (default: 1, Yes, I agree, ...)", ""),
        value(
            "--real-status", "participants' statuses, with commas (default: IP Address, ...)", ""
        ),
        switch("--dry-run", "show what was found, and store nothing"),
    ]

    def handle(self, *args: Any, **options: Any) -> None:
        from analysis.formats.importing.files import plan_files
        from analysis.formats.qualtrics.rows import Hints

        hints = Hints(**{name: options[name] for name in Hints.__dataclass_fields__})
        told = Told(options["scale"], options["dimension"])
        tables = ["trials", "responses", "design", "items", "ngram_ratings"]
        files = options | table_files(options, tables, several=SEVERAL)
        plan = plan_files(options["slug"], files.get, hints, told, self.progress)
        if options["dry_run"]:
            plan.try_out(self.progress)
        else:
            plan.carry_out(COMMAND_LINE, self.progress)
        for name, fact in plan.facts().items():
            self.stdout.write(f"{name}: {fact}")
        for note in plan.notes:
            self.note(note)
        if options["dry_run"]:
            self.note("Nothing was stored.")
