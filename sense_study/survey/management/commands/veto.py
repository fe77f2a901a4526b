from argparse import ArgumentParser
from typing import Any

from predictor.cli.command import SenseCommand
from sense_study.survey.studies.access import study_named
from sense_study.survey.studies.vetoes import veto_words


class Command(SenseCommand):
    help = "Replace words of a draft study with the best others that keep its preset's rule."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the draft study")
        parser.add_argument("words", nargs="+", metavar="WORD", help="a word to replace")

    def handle(self, slug: str, words: list[str], **options: Any) -> None:
        self.stdout.write(veto_words(study_named(slug), words, None, self.progress))
