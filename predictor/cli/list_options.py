"""The options that answer a question about a list of words."""

from collections.abc import Sequence
from typing import Any

from predictor.cli.arguments import Argument, flag, value
from predictor.sense.errors import SenseError
from predictor.sense.files.word_lists import WordFile


def list_options(several: bool = False) -> list[Argument]:
    """Where a command takes `several` lists, an answer may say which one it is for."""
    which = "; lexicon=… and the like are for one list" * several
    return [
        value(name, help + which, action="append", metavar=metavar)
        for name, help, metavar in [
            ("--column", "the words' column: its name, its number or all", "NAME"),
            ("--sheet", "the workbook's sheet with the words", "NAME"),
            ("--header", "whether the list's first row names its columns", "yes|no"),
        ]
    ]


def word_files(options: dict[str, Any], lists: Sequence[str]) -> dict[str, Any]:
    """Each of these options that is given, with its path or paths as a `WordFile`."""
    flags = {flag(name).removeprefix("--"): name for name in lists}
    said: dict[str, dict[str, Any]] = {name: {} for name in lists}
    for option in "column", "sheet", "header":
        for text in options.get(option) or ():
            which, _, answer = text.partition("=")
            if name := flags.get(which.replace("_", "-")) if answer else None:
                said[name][option] = _meant(option, answer)
            else:
                for answers in said.values():
                    answers.setdefault(option, _meant(option, text))
    return {
        name: [WordFile(path, **said[name]) for path in given]
        if isinstance(given, list | tuple)
        else WordFile(given, **said[name])
        for name in lists
        if (given := options.get(name))
    }


def _meant(option: str, answer: str) -> str | bool:
    if option != "header":
        return answer
    if answer.lower() not in ("yes", "no"):
        raise SenseError(f"--header is yes or no, not {answer!r}.")
    return answer.lower() == "yes"
