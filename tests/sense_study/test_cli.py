import re

from harness.live import ROOT, free_port

LOAD_EVERYTHING = """
import sys
from django.core.management import get_commands, load_command_class
import sense_study.urls, sense_study.wsgi
for name, app in get_commands().items():
    if not app.startswith("django"):
        load_command_class(app, name)
print(sorted({"torch", "numpy", "pandas", "scipy", "matplotlib", "celery"} & set(sys.modules)))
"""


def test_start_up_imports_nothing_heavy(live):
    assert live.python(LOAD_EVERYTHING) == "[]"


def test_the_manual_lists_every_command(live):
    listed = set(re.findall(r"^  (\w+) ", live.command("--help").stdout, re.M))
    first_cells = re.findall(r"^\| (`[a-z].*?) \|", (ROOT / "docs/commands.md").read_text(), re.M)
    assert listed == set(re.findall(r"`(\w+)`", " ".join(first_cells)))


def test_a_database_that_is_down_gets_one_message(live):
    live.env["DATABASE_URL"] = f"postgresql://nobody@127.0.0.1:{free_port()}/none"
    done = live.command("study", "list", check=False)
    assert done.returncode == 1
    assert "Could not open the database" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_damaged_database_gets_one_message(live):
    (live.home / "sense.sqlite3").write_text("cat\ndog\nlog\nmop\n" * 100)
    done = live.command("study", "list", check=False)
    assert done.stderr == "Error: Could not open the database: file is not a database\n"


def test_no_command_erases_the_database(live):
    done = live.command("flush", "--noinput", check=False)
    assert (done.returncode, "switched off" in done.stderr) == (1, True)
