"""The `sense-study` program."""

import io
import os
import sys
from importlib.metadata import version

OUR_APPS = ("predictor", "sense_study.survey", "analysis", "sense_study")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "sense_study.settings"
    from predictor.sense.errors import SenseError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as with --out, whatever the locale
    try:
        _run(sys.argv[1:])
    except (SenseError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)


def _run(args: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line

    if args == ["--version"]:
        print(version("sense-study"))
        return
    django.setup()
    if args in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
        return
    if args[0] == "flush":
        sys.exit("Error: Django's flush would erase every answer, so it is switched off.")
    if args[0] in ("changepassword", "createsuperuser", "shell"):
        from predictor.database import prepare_database

        prepare_database()
    execute_from_command_line(["sense-study", *args])


def _overview() -> str:
    """Our commands alone: Django's own list would bury them."""
    from django.core.management import get_commands, load_command_class

    lines = ["usage: sense-study COMMAND [--help]", ""]
    for app in OUR_APPS:
        for name in sorted(name for name, owner in get_commands().items() if owner == app):
            summary = load_command_class(app, name).help.split(". ")[0].rstrip(".")
            lines.append(f"  {name:<16}{summary}")
        lines.append("")
    return "\n".join([*lines, f"  {'changepassword':<16}Set a researcher's password"])
