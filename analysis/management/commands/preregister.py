from pathlib import Path
from typing import Any

from predictor.cli.arguments import OUT, STUDY
from predictor.cli.command import SenseCommand
from sense_study.survey.studies.access import study_named


class Command(SenseCommand):
    help = "Draft a preregistration under AsPredicted's questions, from the study's settings."
    arguments = [STUDY, OUT]

    def handle(self, slug: str, out: Path | None, **_: Any) -> None:
        from analysis.planning.preregistration import preregistration

        draft = preregistration(study_named(slug))
        with self.output(out) as file:
            file.write(draft.text)
        self.note(draft.advice)
