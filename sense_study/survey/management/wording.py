"""The `study` command's actions for language and texts."""

from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.db import transaction

from predictor.cli.arguments import OUT, declare
from predictor.cli.command import SenseCommand
from predictor.sense.errors import SenseError
from sense_study.survey.models import Study
from sense_study.survey.studies import rewording, translating
from sense_study.survey.studies.access import COMMAND_LINE


def declare_actions(action: Callable[[str, str], ArgumentParser]) -> None:
    add = action("language", "Set a draft's participants' language. Prints its code.").add_argument
    add("code", nargs="?", metavar="CODE", help="en, de, es, fr, it, nl, or any other to translate")
    add("--allow-english", action=BooleanOptionalAction, help="let it open with texts untranslated")
    sub = action(
        "texts",
        "Reword what a draft's pages say. With no changes given, print every text as CSV.",
    )
    sub.add_argument("pairs", nargs="*", metavar="KEY=TEXT", help="KEY= brings back the usual text")
    sub.add_argument("--file", type=Path, help="that table, with its column text filled in")
    declare(sub, [OUT])


def language(command: SenseCommand, study: Study, options: dict[str, Any]) -> None:
    with transaction.atomic():
        if options["code"] is not None:
            rewording.change_language(study, COMMAND_LINE, options["code"])
        if options["allow_english"] is not None:
            rewording.allow_english(study, COMMAND_LINE, options["allow_english"])
    command.stdout.write(study.language)
    if left := rewording.english_left(study):
        command.note(left)


def texts(command: SenseCommand, study: Study, options: dict[str, Any]) -> None:
    pairs, file, out = options["pairs"], options["file"], options["out"]
    if not all("=" in pair for pair in pairs) or (pairs and file):
        raise SenseError("Give either KEY=TEXT, such as question.next=Onward, or --file.")
    if file:
        command.note(f"Texts changed: {translating.reword_from(study, COMMAND_LINE, file)}.")
    elif pairs:
        typed = dict(pair.split("=", 1) for pair in pairs)
        command.note(f"Texts changed: {rewording.reword(study, COMMAND_LINE, typed)}.")
    if out or not (file or pairs):
        with command.output(out) as stream:
            stream.write(translating.FOR_EXCEL if out and str(out) != "-" else "")
            translating.write_texts(stream, study)
    if left := rewording.english_left(study):
        command.note(left)


ACTIONS = {"language": language, "texts": texts}
