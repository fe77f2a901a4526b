"""Update and compile the translations: `python -m harness.catalogues [pages] [drafts]`.

It needs gettext. Users do not, because the compiled catalogues are committed.
"""

import re
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.core.management.commands import makemessages

ROOT = Path(__file__).parents[1]
CATALOGUES = ROOT / "sense_study" / "catalogues"
LANGUAGES = ("de", "es", "fr", "it", "nl")
# For each catalogue, what marks a file that feeds it, and the calls that hold its messages.
MARKS = {
    "pages": (
        r"\b(Text|Counted)\(",
        ["--keyword", "--keyword=Text:1c,2", "--keyword=Counted:1c,2,3"],
    ),
    "drafts": (r"gettext|\{%\s*(block)?trans", makemessages.Command.xgettext_options),
}


def update(name, into):
    """Write the catalogue into a folder, with the messages that the source has now."""
    mark, calls = MARKS[name]
    command = makemessages.Command()
    command.xgettext_options = ["--from-code=UTF-8", *calls]
    command.settings_available = False  # or it would write to the settings' LOCALE_PATHS
    with TemporaryDirectory() as scratch, chdir(scratch):
        for folder in ("sense_study", "predictor", "analysis", "templates"):
            for file in (ROOT / folder).rglob("*"):
                if file.suffix in (".py", ".html", ".txt") and re.search(mark, file.read_text()):
                    # A task's file feeds both, and makemessages always takes gettext_noop.
                    source = file.read_text().replace(
                        "gettext", "other" if name == "pages" else "gettext"
                    )
                    Path("-".join(file.relative_to(ROOT).parts)).write_text(source)
        Path("locale").mkdir()
        if (CATALOGUES / name).exists():
            shutil.copytree(CATALOGUES / name, "locale", dirs_exist_ok=True)
        options = {"no_location": True, "no_obsolete": True, "no_wrap": True, "verbosity": 0}
        call_command(command, locale=LANGUAGES, **options)
        told = {}
        for po in Path("locale").rglob("*.po"):
            po.write_text(header(po.parts[1]) + po.read_text().partition("\n\n")[2])
            counts = gettext_tool("msgfmt", "--statistics", po, "-o", po.with_suffix(".mo"))
            told[po.parts[1]] = counts.stderr.strip()
        shutil.copytree("locale", into, dirs_exist_ok=True)
    return told


def header(language):
    """With no dates, so that a catalogue changes only when its messages do."""
    plural = "n > 1" if language == "fr" else "n != 1"
    return (
        "# Model-made. No native speaker has checked these translations.\n"
        f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        '"Content-Type: text/plain; charset=UTF-8\\n"\n'
        f'"Plural-Forms: nplurals=2; plural=({plural});\\n"\n\n'
    )


def gettext_tool(*arguments):
    done = subprocess.run(arguments, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done


if __name__ == "__main__":
    from django.conf import settings

    settings.configure()
    for name in sys.argv[1:] or MARKS:
        for language, counts in sorted(update(name, CATALOGUES / name).items()):
            print(name, language, counts)
