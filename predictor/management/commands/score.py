import shutil
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from predictor.cli.command import SenseCommand
from predictor.sense.errors import SenseError
from predictor.sense.models.store import DEFAULT_MODEL


class Command(SenseCommand):
    help = "Rate words from 0 to 1 on each modality. Writes CSV, with the words in the order given."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        # Words may stand on both sides of an option.
        parser.parse_args = parser.parse_intermixed_args  # type: ignore[method-assign]
        parser.add_argument("words", nargs="*", metavar="WORD", help="put a phrase in quotes")
        parser.add_argument(
            "--file",
            type=Path,
            metavar="FILE",
            help="a word per line, or a table with a word column; - is standard input",
        )
        parser.add_argument(
            "--model",
            default=DEFAULT_MODEL,
            metavar="NAME",
            help="nonces (default) for made-up words, words for real ones, paper, or your own",
        )
        parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        from predictor.sense.files.tables import write_rows
        from predictor.sense.models.model import check_words, load_model
        from predictor.sense.models.scoring import missing_note, rated_chunks

        words = [word.strip() for word in options["words"] if word.strip()]
        if options["file"]:
            words += _read(options["file"])
        if not words:
            raise SenseError("There are no words to rate. Type some, or give a list with --file.")
        check_words(words)
        model = load_model(options["model"])
        header: list[list[Any]] = [["word", *model.dimensions]]
        missing = []
        with self.output(options["out"]) as out:
            for rows in rated_chunks(model, words, self.progress):
                write_rows(out, header + rows)
                out.flush()
                header = []
                missing += [str(row[0]) for row in rows if row[1] is None]
        if missing:
            self.note(missing_note(model.name, missing))


def _read(path: Path) -> list[str]:
    from predictor.sense.files.tables import read_words

    if str(path) != "-":
        return read_words(path)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "standard input"
        with copy.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        return read_words(copy)
