import csv
import io
import json
import re
import zipfile

import pandas as pd
import pytest
import qualtrics
from django.core.management import CommandError
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from analysis.formats.importing.plan import plan_import
from analysis.people.reading import load_responses, study_design
from analysis.people.rehearsing import simulate
from analysis.stats.rates import selection_rates
from analysis.stats.responses import Responses
from harness.studies import make_design, make_study
from predictor.models import NgramRating
from predictor.stimuli import design_table, ngram_table
from sense_study.survey.studies.access import COMMAND_LINE
from tests.analysis.formats.files import export, picks, records
from tests.helpers import run
from tests.predictor.sense.files.saving import SAVES, save

LAYOUTS = [(), ("--joined",), ("--choice-text",), ("--joined", "--choice-text")]
KEPT = [
    *("response_id", "finished", "consented_at", "finished_at", "duration_seconds", "background"),
    *("flag_speeding", "flag_same_positions", "failed_checks", "excluded_reason"),
]


def contents(path):
    if not zipfile.is_zipfile(path):
        return {path.name: path.read_text(encoding="utf-8")}
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_the_qualtrics_layout(tmp_path, study):
    labels, third, usable, excluded, unfinished = records(export(tmp_path, "trial", "qualtrics"))
    assert list(labels)[:3] + list(labels)[16:19] == [
        *("StartDate", "EndDate", "Status", "UserLanguage", "consent", "Q1_1")
    ]
    assert labels["Q1_DO_3"] == "Pick two - Display Order - blé"
    assert third["Q1_DO_3"] == '{"ImportId":"QID2_DO","choiceId":"3"}'
    assert third["StartDate"] == '{"ImportId":"startDate","timeZone":"Z"}'
    assert (usable["StartDate"], usable["EndDate"]) == (
        "2026-03-01 09:00:00",
        "2026-03-01 09:01:30",
    )
    assert [usable[f"Q1_{n}"] for n in "1234"] == ["1", "1", "", ""]
    assert [usable[f"Q1_DO_{n}"] for n in "1234"] == ["4", "1", "2", "3"]
    assert (usable["Q1_time_Page Submit"], usable["QuestionOrder"]) == ("1.234", "Q2|Q1")
    assert (usable["FL_3_DO_Q1"], usable["FL_3_DO_Q2"]) == ("2", "1")
    assert (usable["background2"], excluded["ExcludedReason"]) == ("'=1+1", "'@Jo said so")
    assert [row["Included"] for row in (usable, excluded, unfinished)] == ["1", "0", "0"]
    assert (unfinished["Finished"], unfinished["Progress"], unfinished["Q1_DO_1"]) == (
        "0",
        "50",
        "",
    )


def test_joined_columns_and_choice_text(tmp_path, study):
    row = records(export(tmp_path, "trial", "qualtrics", "--joined"))[2]
    assert (row["Q2"], row["Q2_DO"], row["FL_3_DO"]) == ("1,3", "4|3|2|1", "Q2|Q1")
    row = records(export(tmp_path, "trial", "qualtrics", "--joined", "--choice-text"))[2]
    assert (row["Q2"], row["Q2_DO"]) == ("None,zib-zab", "zab|zib-zab|NA|None")
    assert (row["Finished"], row["Status"], row["consent"]) == ("True", "IP Address", "I agree")


@pytest.mark.parametrize("options", LAYOUTS)
def test_the_independent_reader_finds_every_response_and_pick(tmp_path, study, options):
    files = export(tmp_path, "trial", "qualtrics", *options), export(tmp_path, "trial", "qsf")
    read = qualtrics.parse_survey(*files, survey_id="SV_x")
    names = [row["response_external_id"] for row in read.responses]
    assert names == ["R_usable", "R_excluded", "R_unfinished"]
    if "--joined" not in options:  # it leaves a joined cell whole
        words = {row["answer_option_id"]: row["answer_text"] for row in read.answer_options}
        assert [
            words[row["answer_option_id"]]
            for row in read.response_answers
            if row["response_external_id"] == "R_usable"
            and re.fullmatch(r"Q\d_\d", row["field_external_id"])
        ] == ["null", "nan", "None", "zib-zab"]


@pytest.mark.parametrize("options", LAYOUTS)
def test_export_then_import_keeps_people_as_they_were(tmp_path, study, options):
    NgramRating.objects.create(stimuli=study.stimuli, ngram="nan", ratings={"auditory": 1 / 3})
    files = [
        export(tmp_path, "trial", "design"),
        export(tmp_path, "trial", "qualtrics", *options),
        export(tmp_path, "trial", "ngrams"),
    ]
    copy = plan_import("copy", *files).carry_out(COMMAND_LINE)
    original = study.participants.people().filter(withdrawn_at=None)
    assert list(copy.participants.order_by("pk").values(*KEPT)) == list(
        original.order_by("pk").values(*KEPT)
    )
    assert picks(copy)["R_usable"] == [("Q2", "3,2,1,0", 0b0101), ("Q1", "1,2,3,0", 0b0011)]
    assert design_table(copy.stimuli).equals(design_table(study.stimuli))
    assert ngram_table(copy.stimuli).equals(ngram_table(study.stimuli))
    assert selection_rates(load_responses(copy)).equals(selection_rates(load_responses(study)))
    assert plan_import("trial", responses=files[1]).new == []


def test_simulated_people_never_come_back_as_real(tmp_path, study):
    design = export(tmp_path, "trial", "design")
    path = export(tmp_path, "trial", "qualtrics", "--simulated")
    copy = plan_import("copy", design, path).carry_out(COMMAND_LINE)
    assert list(copy.participants.values_list("response_id", "kind")) == [
        ("R_simulated", "simulated")
    ]
    assert copy.state == "draft"
    unlabelled = save(tmp_path, path.read_bytes().replace(b"Simulated", b"Renamed"))
    assert plan_import("other", design, unlabelled).found.reading.left_out == {"test": 1}


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    shape=st.tuples(st.integers(1, 3), st.integers(1, 3), st.integers(1, 9)),
    prefix=st.sampled_from(["", "=", "-", "'", "é ", '"', "a<b>", "&amp;"]),
    tag=st.sampled_from(["Q", "Q_", "=Q", "é "]),
    options=st.sampled_from(LAYOUTS),
    how=st.sampled_from(list(SAVES)),
)
def test_any_study_survives_export_a_resave_and_import(
    db, tmp_path, shape, prefix, tag, options, how
):
    design = make_design(["auditory", "warmth"], *shape)
    design["word"] = prefix + design["word"]
    design["question"] = design["question"].str.replace("Q", tag).str.replace(".", "_")
    with transaction.atomic():
        study = make_study(design=design)
        simulate(study, COMMAND_LINE, 5, effect=0.5, careless=0.3)
        with export(tmp_path, "trial", "qualtrics", "--simulated", *options).open(
            encoding="utf-8", newline=""
        ) as file:
            rows = list(csv.reader(file))
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
        files = export(tmp_path, "trial", "design"), save(tmp_path, rows, how)
        assert picks(plan_import("copy", *files).carry_out(COMMAND_LINE), True) == picks(
            study, True
        )
        transaction.set_rollback(True)


def test_the_form_that_a_question_tests_travels_with_it(db, tmp_path):
    study = make_study(design=make_design(["auditory"]).assign(form="-ash"))
    simulate(study, COMMAND_LINE, 1, effect=0.5)
    copy = plan_import("copy", export(tmp_path, "trial", "design")).carry_out(COMMAND_LINE)
    assert list(study_design(copy)["form"]) == ["-ash"] * 28
    assert records(export(tmp_path, "trial", "long", "--simulated"))[0]["form"] == "'-ash"


def test_the_long_table(tmp_path, study):
    path = export(tmp_path, "trial", "long")
    rows = records(path)
    assert len(rows) == 5 * 4
    names = [
        "response_id",
        "question",
        "word",
        "role",
        "chosen",
        "position",
        "trial",
        "response_ms",
    ]
    assert [[row[name] for name in names] for row in rows[3:5]] == [
        ["R_usable", "Q2", "zab", "distractor", "0", "1", "1", "2500"],
        ["R_usable", "Q1", "null", "target", "1", "4", "2", "1234"],
    ]
    long = pd.read_csv(path, keep_default_na=False).query("included == 1")
    rates = selection_rates(Responses.from_long(design_table(study.stimuli), long))
    assert rates.equals(selection_rates(load_responses(study)))


@pytest.mark.parametrize("format", ["qualtrics", "long", "bundle", "design", "qsf"])
def test_no_export_holds_a_secret_or_an_unasked_id_and_each_is_audited(tmp_path, study, format):
    text = "".join(contents(export(tmp_path, "trial", format)).values())
    tokens = study.participants.values_list("token", flat=True)
    for secret in "s3cret", "765432", "CODE0", "resume", "R_withdrawn", "R_preview", *tokens:
        assert secret not in text
    assert study.audit_events.get(action="exported").detail == format


def test_recruiter_ids_on_request_but_never_in_a_bundle(tmp_path, study):
    assert (
        records(export(tmp_path, "trial", "long", "--recruiter-ids"))[0]["recruiter_id"]
        == "7654320"
    )
    row = records(export(tmp_path, "trial", "qualtrics", "--recruiter-ids"))[2]
    assert (row["RecruiterId"], row["CompletionCode"]) == ("7654320", "CODE0")
    assert study.audit_events.first().detail == "qualtrics, recruiter ids"
    with pytest.raises(CommandError, match="no option for recruiter ids"):
        export(tmp_path, "trial", "bundle", "--recruiter-ids")
    assert not list(tmp_path.glob("*bundle"))


def test_the_bundle_follows_psych_ds_and_identifies_nobody(tmp_path, study):
    files = contents(export(tmp_path, "trial", "bundle"))
    tables = {name: list(csv.reader(io.StringIO(text))) for name, text in files.items()}
    data = {name: rows for name, rows in tables.items() if name.startswith("data/")}
    assert [len(rows) - 1 for rows in data.values()] == [20, 3]
    for name, rows in data.items():
        assert re.fullmatch(r"data/[a-z]+-[a-zA-Z0-9]+(_[a-z]+-[a-zA-Z0-9]+)*_data\.csv", name)
        assert {len(row) for row in rows} == {len(set(rows[0]))}
        assert [row[1] for row in tables["documentation/codebook.csv"] if row[0] == name] == rows[0]
    about = json.loads(files["dataset_description.json"])
    assert (about["@context"], about["@type"], about["name"]) == (
        "https://schema.org/",
        "Dataset",
        "A study of words",
    )
    described = {variable["name"] for variable in about["variableMeasured"]}
    assert described == {name for rows in data.values() for name in rows[0]}
    assert (
        json.loads(files["materials/provenance.json"])["survey"]["questions_per_participant"] == 2
    )
    assert len(tables["materials/design.csv"]) == 9
    for identifying in "R_usable", "Jo said", "1+1", "2026-03":
        assert identifying not in "".join(files.values())


def test_a_simulated_bundle_says_so(tmp_path, study):
    files = contents(export(tmp_path, "trial", "bundle", "--simulated"))
    assert "SIMULATED" in files["README.md"]
    assert "data/study-trialSimulated_description-words_data.csv" in files


def test_the_command_says_how_to_export_a_study_of_only_simulated_people(tmp_path, study):
    def hinted(*options):
        return "add --simulated" in run("export", "trial", "--out", tmp_path / "out", *options).err

    assert not hinted()
    study.participants.people().update(withdrawn_at=timezone.now())
    assert hinted()
    assert not hinted("--simulated") and not hinted("--format", "design")
