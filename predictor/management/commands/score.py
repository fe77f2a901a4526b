from argparse import ArgumentParser
from typing import Any

from predictor.cli.arguments import OUT, file, value
from predictor.cli.command import SenseCommand
from predictor.cli.file_options import list_options, word_files
from predictor.sense.errors import SenseError
from predictor.sense.models.card import caveat
from predictor.sense.models.store import DEFAULT_MODEL


class Command(SenseCommand):
    help = "Rate words from 0 to 1 on each modality. Writes CSV, with the words in the order given."
    uses_database = False
    arguments = [
        value("words", "put a phrase in quotes", nargs="*", metavar="WORD"),
        file("--file", "a word per line, or a table with a word column; - is standard input"),
        *list_options(),
        value(
            "--model",
            "nonces for made-up words, words for real ones, multilingual if not English",
            DEFAULT_MODEL,
        ),
        OUT,
    ]

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        # Words may stand on both sides of an option.
        parser.parse_args = parser.parse_intermixed_args  # type: ignore[method-assign]

    def handle(self, *args: Any, **options: Any) -> None:
        from predictor.sense.files.word_lists import read_words
        from predictor.sense.models.model import check_words, load_model
        from predictor.sense.models.scoring import rated_chunks, write_ratings

        words = [word.strip() for word in options["words"] if word.strip()]
        if str(options["file"]) == "-":
            options["file"] = "/dev/stdin"
        for path in word_files(options).values():
            words += read_words(path)
        if not words:
            raise SenseError("There are no words to rate. Type some, or give a list with --file.")
        check_words(words)
        model = load_model(options["model"])
        with self.output(options["out"]) as out:
            missing = write_ratings(out, model, rated_chunks(model, words, self.progress))
        if warning := caveat(model.card):
            self.note(f"Rated with {model.name}. {warning}")
        if missing:
            self.note(missing)
