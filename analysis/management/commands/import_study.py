from typing import Any

from predictor.cli.arguments import STUDY, file, switch, value
from predictor.cli.command import SenseCommand
from sense_study.survey.studies.access import COMMAND_LINE


class Command(SenseCommand):
    help = (
        "Make a study from your own stimuli, with responses collected in Qualtrics, or add "
        "responses to a study. All or nothing; running it again adds nobody twice."
    )
    arguments = [
        STUDY,
        file("--design", "question,modality,prompt,word,role,rating; needed for a new study"),
        file("--responses", "a Qualtrics export: CSV, TSV, XLSX or ZIP"),
        file("--ngram-ratings", "ngram and a column per modality, for the sublexical analysis"),
        file("--qsf", "the survey's QSF, if its choices are not numbered in the design's order"),
        value("--date-order", "for dates such as 4/5/2025", "", choices=["dmy", "mdy"]),
        value("--time-zone", "such as America/Denver, if the file names none (default: UTC)", ""),
        value("--consent-column", "the consent question's column (default: consent, if any)", ""),
        value("--consent-answer", "the answer that consents (default: 1, Yes, I agree, ...)", ""),
        switch("--dry-run", "show what was found, and store nothing"),
    ]

    def handle(self, *args: Any, **options: Any) -> None:
        from analysis.formats.importing.plan import plan_import
        from analysis.formats.qualtrics.response_file import Hints

        hints = Hints(**{name: options[name] for name in Hints.__dataclass_fields__})
        files = options["design"], options["responses"], options["ngram_ratings"]
        plan = plan_import(options["slug"], *files, hints, self.progress)
        if not options["dry_run"]:
            plan.carry_out(COMMAND_LINE, self.progress)
        for name, fact in plan.facts().items():
            self.stdout.write(f"{name}: {fact}")
        for note in plan.notes:
            self.note(note)
        if options["dry_run"]:
            self.note("Nothing was stored.")
