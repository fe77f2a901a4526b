import re
from functools import partial
from unittest.mock import patch

import pandas as pd
import pytest
from django.core.management import CommandError
from django.utils import timezone

from analysis.people import reading as responses
from analysis.people.rehearsing import simulate
from analysis.stats import results
from analysis.stats.rates import selection_rates
from harness.studies import make_design, make_study
from predictor.stimuli import store_stimuli
from sense_study.survey.models import AuditEvent, Study
from sense_study.survey.studies.access import COMMAND_LINE, Role
from sense_study.survey.studies.creating import create_study
from tests.analysis.formats.files import bring_in
from tests.analysis.helpers import add_person, analyze
from tests.analysis.stats.studies import some_ngram_ratings
from tests.helpers import run


def test_only_usable_people_and_answered_questions_count(study, monkeypatch):
    monkeypatch.setattr(responses, "PEOPLE_AT_ONCE", 2)
    first = add_person(study, 0b0000111)
    first.trials.create(position=2, question=None, picks=0b111)
    first.trials.create(position=3, question=study.stimuli.questions.last(), picks=None)
    add_person(study, 0b0001110, kind="imported")
    add_person(study, 0b0011100, questions=1, flag_speeding=True)
    for left_out in ({"finished": False}, {"excluded_reason": "x"}, {"kind": "preview"}):
        add_person(study, 0b1110000, **left_out)
    add_person(study, 0b1110000, kind="simulated")

    rates = selection_rates(responses.load_responses(study))
    assert rates["shown"].tolist() == [3] * 7 + [2] * 7 + [0] * 14
    assert rates["chosen"].tolist()[:14] == [1, 2, 3, 2, 1, 0, 0, 1, 2, 2, 1, 0, 0, 0]
    assert len(responses.load_responses(study, simulated=True)) == 1


def test_the_report_accounts_for_everyone_and_shows_what_exclusions_change(study, tmp_path):
    add_person(study)
    add_person(study, flag_speeding=True)
    add_person(study, questions=0)
    add_person(study, finished=False)
    add_person(study, questions=0, withdrawn_at=timezone.now())
    for _ in range(3):
        add_person(study, 0b1110000, excluded_reason="<i>A friend</i>")
    html, tables = analyze(study.slug, tmp_path)

    assert (
        "covers 2 people: of 8 who started, 1 withdrew, 1 did not finish, 3 were excluded and "
        "1 answered nothing."
    ) in html
    assert "flagged for speeding but not excluded" in html
    assert "&lt;i&gt;A friend" in html and "<i>A friend" not in html
    assert "With and without the exclusions" in html
    assert "consented online under protocol TEST-1" in html
    assert (
        tables["correlations"]["r"].item() > 0 > tables["correlations_without_exclusions"]["r"][0]
    )
    assert all(url.startswith(("#", "data:")) for url in re.findall('(?:src|href)="(.*?)"', html))
    assert "simulated" not in html.partition("<body>")[2].lower()


def test_a_simulation_is_labelled_everywhere_and_leaves_nothing_in_a_real_report(study, tmp_path):
    simulate(study, COMMAND_LINE, 40, effect=0.5, seed=3)
    html, tables = analyze(study.slug, tmp_path, "--simulated", "--min-words", "2")
    assert "<title>SIMULATED" in html and "0% careless, seed 3" in html
    assert all(set(table["data"]) == {"simulated"} for table in tables.values())
    figures = [path.read_text("utf-8") for path in (tmp_path / "figures").glob("*.svg")]
    assert len(figures) == 4 and all("SIMULATED DATA" in figure for figure in figures)

    html, tables = analyze(study.slug, tmp_path)
    assert "There are no responses to analyse yet." in html
    assert tables["selection_rates"]["shown"].sum() == 0
    assert tables["correlations"]["n"].tolist() == [0] and tables["sublexical"].empty
    assert not list((tmp_path / "figures").iterdir())


def test_one_response_and_odd_names(db, tmp_path):
    design = make_design(["../=a", "a"], questions=1).assign(rating=0.5)
    study = make_study(design=design, title="<script>")
    add_person(study)
    html, tables = analyze(study.slug, tmp_path / "out")
    assert "There is one response so far" in html and "every word has the same rating" in html
    assert not re.search(r"<script|\bnan\b|\bNone\b", re.sub('src=".*?"', "", html))
    assert {path.name for path in tmp_path.rglob("words_*.svg")} == {"words_a.svg", "words_a.2.svg"}
    assert tables["correlations"]["r"].isna().all()


def test_a_notebook_gets_the_same_numbers_from_the_exports(db, tmp_path):
    design = make_design(["visual"])
    study = create_study(
        "trial", store_stimuli(design, some_ngram_ratings(design), {}), COMMAND_LINE
    )
    study.attention_checks, study.exclude_speeders = 1, True
    simulate(study, COMMAND_LINE, 30, effect=0.5, careless=0.3)
    for name in ("design", "long", "ngrams"):
        simulated = ["--simulated"] * (name == "long")
        run("export", "trial", "--format", name, "--out", tmp_path / name, *simulated)
    read = partial(pd.read_csv, keep_default_na=False)
    ours = results.analyze(
        read(tmp_path / "design"),
        read(tmp_path / "long"),
        read(tmp_path / "ngrams", index_col=0),
        min_words=2,
    )
    _, tables = analyze("trial", tmp_path / "out", "--simulated", "--min-words", "2")
    assert 10 < ours.people < 30
    for name, table in ours.tables().items():
        written = tables[name].drop(columns="data")
        pd.testing.assert_frame_equal(table.mask(table.eq("")), written, check_dtype=False)


def test_mistakes_get_a_message(study, tmp_path):
    (tmp_path / "file").touch()
    for args, message in (
        (["nobody", "--out", tmp_path], "no study named 'nobody'"),
        (["trial", "--out", tmp_path, "--min-words", "0"], "at least 2 words"),
        (["trial", "--out", tmp_path / "file"], "file"),
    ):
        with pytest.raises(CommandError, match=message):
            run("analyze", *args)


def test_no_report_or_overview_depends_on_the_audit_log(client, user, tmp_path):
    study = make_study(design=make_design(["visual"]), owner=user, state="draft")
    run("study", "set", "trial", "quota=9")
    simulate(study, COMMAND_LINE, 1, effect=0.5, seed=3)
    bring_in(tmp_path, [["ResponseId", "Q1", "Q2"], ["R_1", "1,2", "3,4"]])
    user.membership_set.create(study=Study.objects.get(slug="mine"), role=Role.VIEWER)

    def shown():
        pages = [client.get(f"/admin/studies/{slug}/").text for slug in ("trial", "mine")]
        pages += [analyze("trial", tmp_path, "--simulated")[0], analyze("mine", tmp_path)[0]]
        return [re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page) for page in pages]

    now = timezone.now()
    with patch.object(timezone, "now", lambda: now):  # a report says when it was made
        before = shown()
        AuditEvent.objects.all().delete()
        assert shown() == before
    assert '<li class="done"><h3><a href="/admin/studies/trial/settings/">' in before[0]
    assert "0% careless, seed 3" in before[2] and "New people: 1, of whom 1" in before[3]
