from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction

from predictor.cli.arguments import declare
from predictor.cli.command import SenseCommand
from predictor.sense.composing.asking import checked_asks, split_asks, split_labels
from predictor.sense.errors import SenseError
from predictor.sense.files.safe_csv import write_rows
from predictor.sense.files.table_files import read_text
from sense_study.survey.management import wording
from sense_study.survey.management.designing import LABELS
from sense_study.survey.models import Study
from sense_study.survey.recruitment.recruiters import study_link
from sense_study.survey.running.turnout import with_counts
from sense_study.survey.studies import consent, lifecycle
from sense_study.survey.studies.access import COMMAND_LINE, study_named
from sense_study.survey.studies.prompts import ask_anew, prompts_of
from sense_study.survey.studies.settings_form import SETTINGS, SettingsForm, change_settings

MOVES = {
    "open": "Open a draft, or resume a paused or closed study.",
    "pause": "Take nobody new for now.",
    "close": "End the study.",
}


@transaction.atomic
def _set(study: Study, changes: dict[str, str]) -> None:
    """The other settings are read under the lock, so that nobody's change is undone."""
    study.lock()
    form = SettingsForm(None, study)
    if any(form.fields[name].disabled for name in changes):
        raise SenseError(
            "The study has opened, so what participants see and the exclusion rules are fixed. "
            "Nothing was saved."
        )
    data = {name: form.initial[name] for name in SETTINGS} | changes
    if errors := change_settings(study, COMMAND_LINE, data).errors:
        name, (first, *_) = next(iter(errors.items()))
        raise SenseError(str(first) if name == NON_FIELD_ERRORS else f"{name}: {first}")


class Command(SenseCommand):
    help = (
        "List, open, pause, close or copy studies, and change their settings, wording and consent."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
        actions.add_parser("list", help="Print the studies as CSV.")

        def action(name: str, text: str) -> ArgumentParser:
            sub = actions.add_parser(name, help=text, description=text)
            sub.add_argument("slug", metavar="SLUG")
            return sub

        for name, text in MOVES.items():
            action(name, text)
        action("copy", "Make a draft from a study.").add_argument("copy", metavar="NEW_SLUG")
        action("set", "Change settings. With none given, print them all.").add_argument(
            "pairs", nargs="*", metavar="NAME=VALUE", help="such as quota=300"
        )
        ask = action("ask", "Reword a draft's questions. Prints them all as CSV.")
        ask.add_argument("asks", nargs="*", metavar="DIMENSION=PROMPT")
        declare(ask, [LABELS])
        wording.declare_actions(action)
        add = action(
            "consent",
            "Save a new version of the consent form; what you leave out stays as it was. "
            "With no options, print the text to edit: the current one, or the template.",
        ).add_argument
        add("--file", type=Path, help="the form's text")
        add("--protocol", dest="protocol_number", metavar="NUMBER")
        add("--researcher", dest="researcher_contact", metavar="CONTACT")
        add("--ethics", dest="ethics_contact", metavar="CONTACT")
        add("--expires", dest="approval_expires", type=date.fromisoformat, metavar="YYYY-MM-DD")
        add("--minimum-age", type=int, metavar="YEARS")
        add(
            "--timed",
            action=BooleanOptionalAction,
            help="the length that the text states is one that you measured",
        )

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "list":
            return self.print_studies()
        study = study_named(options["slug"])
        if action in wording.ACTIONS:
            return wording.ACTIONS[action](self, study, options)
        if action == "consent":
            return self.consent(study, options)
        if action == "ask":
            return self.ask(study, options["asks"], options["labels"] or ())
        if action == "set":
            return self.change(study, options["pairs"])
        if action == "copy":
            study = lifecycle.copy_study(study, options["copy"], COMMAND_LINE)
        else:
            lifecycle.MOVES[action](study, COMMAND_LINE)
        self.note(f"{study.slug}: {study.state}")
        if action == "open":
            self.stdout.write(study_link(study))
        return None

    def print_studies(self) -> None:
        rows = [
            (study.slug, study.title, study.state, usable, study.quota, study_link(study))
            for study, usable in with_counts(COMMAND_LINE.studies().order_by("slug"))
        ]
        with self.output(None) as out:
            write_rows(out, [("slug", "title", "state", "usable", "quota", "link"), *rows])

    def ask(self, study: Study, asks: Sequence[str], labels: Sequence[Sequence[str]]) -> None:
        if asks or labels:
            named = split_labels(labels, [each.dimension for each in prompts_of(study.stimuli)])
            ask_anew(study, COMMAND_LINE, checked_asks(split_asks(asks)), named)
        rows = [prompt[:3] for prompt in prompts_of(study.stimuli)]
        with self.output(None) as out:
            write_rows(out, [("dimension", "prompt", "labels"), *rows])

    def change(self, study: Study, pairs: Sequence[str]) -> None:
        changes = {}
        for name, equals, value in (pair.partition("=") for pair in pairs):
            if not equals or name not in SETTINGS:
                raise SenseError(f"Write NAME=VALUE, with one of: {', '.join(SETTINGS)}.")
            if isinstance(getattr(study, name), bool) and value.lower() not in ("true", "false"):
                raise SenseError(f"{name} is either true or false.")
            changes[name] = value
        if changes:
            _set(study, changes)
        for name in changes or SETTINGS:
            value = getattr(study, name)
            self.stdout.write(f"{name}={'' if value is None else value}")
        if (version := study.consents.first()) and (problem := consent.length_problem(version)):
            self.note(problem)

    def consent(self, study: Study, options: dict[str, Any]) -> None:
        changes = {name: options[name] for name in consent.FIELDS if options.get(name) is not None}
        if options["file"]:
            changes["text"] = read_text(options["file"])
        if not changes:
            self.stdout.write(consent.proposed_fields(study)["text"])
            return
        with transaction.atomic():
            study.lock()
            fields = consent.current_fields(study) | changes
            version = consent.add_consent(study, COMMAND_LINE, **fields)
        self.note(
            " ".join([f"Saved version {version.number}.", *consent.consent_problems(version)])
        )
