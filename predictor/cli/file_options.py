"""The options that answer a question about a file: `--column [FILE:][ROLE=]NAME` and the like."""

from collections.abc import Collection, Sequence
from typing import Any

from predictor.cli.arguments import Argument, value
from predictor.sense.errors import SenseError
from predictor.sense.files.roles import TableFile, roles_given

_LISTS = ("file", "lexicon", "seeds", "real_words", "candidates", "norms")
_WITHOUT_ROLES = ("norms", "responses", "ngram_ratings")


def list_options(several: bool = False) -> list[Argument]:
    """Where a command takes `several` lists, an answer may say which one it is for."""
    which = "; lexicon:… and the like are for one list" if several else ""
    column = f"the words' column: its name, its number or all{which}"
    return [value("--column", column, action="append"), *layout_options(which)]


def layout_options(which: str = "") -> list[Argument]:
    header = f"whether the first row names the columns{which}"
    return [
        value("--sheet", f"the workbook's sheet{which}", action="append"),
        value("--header", header, action="append", metavar="yes|no"),
    ]


def word_files(options: dict[str, Any]) -> dict[str, Any]:
    return table_files(options, _LISTS, role="word", several=["word"])


def table_files(
    options: dict[str, Any], names: Sequence[str], role: str = "", several: Collection[str] = ()
) -> dict[str, Any]:
    """Each of these options that is given, with its path or paths as a `TableFile`.

    With a `role`, they are lists: a column has that role unless it is given another, and an answer
    that names no file is for all of them. Otherwise it is for the first.
    """
    given = [name for name in names if options.get(name)]
    with_roles = [name for name in given if name not in _WITHOUT_ROLES]
    columns, sheets, headers = (
        _answers(options, option, files, for_all=bool(role))
        for option, files in [("column", with_roles), ("sheet", given), ("header", with_roles)]
    )

    def table(name: str, path: str) -> TableFile:
        pairs = [_role_and_name(text, role) for text in columns.get(name, ())]
        sheet, header = (next(iter(said.get(name, ())), None) for said in (sheets, headers))
        return TableFile(path, roles_given(pairs, several), sheet, _is_yes(header))

    return {
        name: [table(name, path) for path in options[name]]
        if isinstance(options[name], list | tuple)
        else table(name, options[name])
        for name in given
    }


def _answers(
    options: dict[str, Any], option: str, files: list[str], for_all: bool
) -> dict[str, list[str]]:
    """By file."""
    said: dict[str, list[str]] = {name: [] for name in files}
    general = []
    for text in options.get(option) or ():
        which, _, answer = text.partition(":")
        if answer and (name := which.replace("-", "_")) in said:
            said[name].append(answer)
        else:
            general.append(text)
    if general and not files:
        raise SenseError(f"No file is given that has a {option} to choose.", option)
    if for_all:
        return {name: own or general for name, own in said.items()}
    return said | {name: said[name] + general for name in files[:1]}


def _role_and_name(text: str, usual: str) -> tuple[str, str]:
    role, equals, name = map(str.strip, text.partition("="))
    if not (equals or usual):
        raise SenseError(f"Write {text!r} as ROLE=NAME, such as item=Stimulus.", "column")
    return (role, name) if equals else (usual, text)


def _is_yes(answer: str | None) -> bool | None:
    if answer is not None and answer.lower() not in ("yes", "no"):
        raise SenseError(f"--header is yes or no, not {answer!r}.")
    return None if answer is None else answer.lower() == "yes"
