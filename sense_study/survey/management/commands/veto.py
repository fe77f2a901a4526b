from typing import Any

from predictor.cli.arguments import STUDY, values
from predictor.cli.command import SenseCommand
from predictor.media.stored import media_problems
from sense_study.survey.studies.access import COMMAND_LINE, study_named


class Command(SenseCommand):
    help = "Replace words of a draft study with the best others that keep its preset's rule."
    arguments = [STUDY, values("words", "a word to replace", metavar="WORD")]

    def handle(self, slug: str, words: list[str], **options: Any) -> None:
        from sense_study.survey.studies.vetoes import veto_words

        study = study_named(slug)
        self.stdout.write(veto_words(study, words, COMMAND_LINE, self.progress))
        for problem in media_problems(study.stimuli):
            self.note(problem)
