import re

import pytest
from django.core.management import CommandError

from sense_study.survey.models import Study
from tests.helpers import run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_whole_study_from_the_command_line(draft, tmp_path, encoding):
    text = re.sub(r"\[\[.*?\]\]", "the café’s", run("study", "consent", "trial").out).strip()
    file = tmp_path / "consent.txt"
    file.write_text(text, encoding, newline="\r\n")
    run("study", "consent", "trial", "--file", file, "--expires", "2999-01-31")
    with pytest.raises(CommandError, match="3 placeholders"):
        run("study", "open", "trial")
    run("study", "consent", "trial", "--protocol", "P1", "--researcher", "R", "--ethics", "E")
    run("study", "set", "trial", "title=The senses", "exclude_speeders=true")
    assert run("study", "open", "trial").out == "http://127.0.0.1:8000/s/trial/\n"
    assert run("study", "set", "trial", "quota=300").out == "quota=300\n"
    run("study", "pause", "trial")
    run("study", "copy", "trial", "again")
    run("study", "close", "trial")

    consent = draft.consents.first()
    assert (consent.number, consent.text, str(consent.approval_expires)) == (2, text, "2999-01-31")
    assert Study.objects.get(slug="trial").exclude_speeders
    assert run("study", "list").out.splitlines() == [
        "slug,title,state,usable,quota,link",
        "again,The senses,draft,0,300,http://127.0.0.1:8000/s/again/",
        "trial,The senses,closed,0,300,http://127.0.0.1:8000/s/trial/",
    ]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["open", "other"], "no study named 'other'"),
        (["set", "trial", "title=New"], "has opened"),
        (["set", "trial", "state=draft"], "NAME=VALUE"),
        (["set", "trial", "quota=many"], "quota: Enter a whole number"),
        (["set", "trial", "credit_without_finishing=no"], "true or false"),
        (["consent", "trial", "--file", "missing.txt"], "missing.txt: No such file"),
        (["consent", "trial", "--minimum-age", "-1"], "Minimum age"),
        (["consent", "trial", "--protocol", ""], "Protocol number"),
        (["copy", "trial", "no spaces"], "cannot name a study"),
    ],
)
def test_a_mistake_gets_one_message(study, args, message):
    with pytest.raises(CommandError, match=message):
        run("study", *args)
