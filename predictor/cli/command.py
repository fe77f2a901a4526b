"""What every command shares: one clear message for a mistake, and where results go."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from predictor.cli.arguments import Argument, declare, flag
from predictor.cli.outputs import check_outputs
from predictor.sense.errors import SenseError
from predictor.sense.files.reading import listening
from predictor.sense.files.writing import replacing
from predictor.sense.progress import Progress, progress_bar


class Error(CommandError):
    """Django prints the name of the class before the message."""


class SenseCommand(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }
    uses_database = True
    out_kinds: tuple[str, ...] = ("file",)
    """What `--out` may name: a file, a folder or either."""
    arguments: Sequence[Argument] = ()
    one_of: Sequence[Argument] = ()
    """Exactly one of these must be given."""
    progress: Progress

    def add_arguments(self, parser: ArgumentParser) -> None:
        declare(parser, self.arguments)
        if self.one_of:
            declare(parser.add_mutually_exclusive_group(required=True), self.one_of)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            check_outputs(options, self.out_kinds)
            if self.uses_database:
                from predictor.database import prepare_database

                prepare_database()
            with progress_bar() as self.progress, listening(lambda read: self.note(str(read))):
                return super().execute(*args, **options)
        except SenseError as error:
            raise Error(error.told(flag)) from error
        except OperationalError as error:
            raise Error(f"The database failed: {error}") from error
        except MemoryError:
            raise Error("There is not enough memory for that. Try a smaller input.") from None
        except BrokenPipeError:
            sys.exit(1)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise Error(f"{where}{error.strerror or error}") from error

    def note(self, message: str) -> None:
        """Say something on standard error, which leaves standard output to the results."""
        self.end_bar()
        self.stderr.write(message, style_func=str)

    @contextmanager
    def output(self, path: Path | str | None) -> Iterator[TextIO]:
        """The `--out` file, which appears only once it is whole, or standard output."""
        if path is None or str(path) == "-":
            self.end_bar()
            yield self.stdout._out
            return
        with replacing(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="") as out:
            yield out

    def end_bar(self) -> None:
        """An empty stage wipes the last bar, which text would otherwise run into."""
        self.progress("", 0, 0)
