import csv
import io
from datetime import datetime

import pytest
from django.core.management import CommandError

from analysis.formats.importing.plan import plan_import
from analysis.people import storing
from analysis.people.reading import load_responses
from analysis.stats.rates import selection_rates
from harness.studies import balance
from predictor.models import StimulusSet
from predictor.sense import limits
from predictor.sense.errors import SenseError
from sense_study.survey.models import Participant, Study, Trial
from sense_study.survey.running.participants import withdraw
from sense_study.survey.studies.access import COMMAND_LINE
from tests.analysis.formats.files import DESIGN, bring_in, ids, picks
from tests.helpers import run
from tests.predictor.sense.files.saving import save

pytestmark = pytest.mark.django_db


def file(*people, zone=None, **shared):
    """Each person is a dict of the cells that differ from an ordinary answer."""
    rows = [
        {"ResponseId": f"R_{n}", "Finished": "1", "Q1": "1,2", "Q2": ""} | shared | person
        for n, person in enumerate(people, 1)
    ]
    names = [name for name, cell in rows[0].items() if cell is not None]
    third = [ids("startDate", timeZone=zone) if name == "StartDate" else "" for name in names]
    return [names, names, *[third] * bool(zone), *([row[n] for n in names] for row in rows)]


def people(plan, field):
    return list(plan.study.participants.order_by("pk").values_list(field, flat=True))


def utc(*texts):
    return [datetime.fromisoformat(f"{text}Z") for text in texts]


def test_the_papers_study_gives_its_308_counts_and_a_rerun_adds_nothing(real_data):
    folder = real_data / "paper_study"
    options = ["--design", folder / "design.csv", "--responses", folder / "responses.csv"]
    options += ["--ngram-ratings", folder / "ngram_ratings.csv"]
    for expected in "New people: 322, of whom 281 finished", "New people: 0\nHere already: 322":
        assert expected in run("import_study", "paper", *options).out
    study = Study.objects.get()
    assert (study.state, study.questions_per_participant) == ("closed", 2)
    assert (study.participants.count(), study.participants.usable().count()) == (322, 281)
    rates = selection_rates(load_responses(study))[["question", "word", "shown", "chosen"]]
    with (folder / "expected_selection_rates.csv").open() as published:
        assert rates.astype(str).to_dict("records") == [
            {name: row[name] for name in rates} for row in csv.DictReader(published)
        ]


def test_previews_spam_and_decliners_are_left_out_and_counted(tmp_path):
    rows = file(
        *({"Status": status} for status in ("0", "IP Address", "1", "Survey Preview", "2", "12")),
        {"Status": "Vorschau", "DistributionChannel": "preview"},
        {"consent": "No, I do not agree"},
        {"consent": ""},
        {"consent": "Yes"},
        {"Q1": ""},
        {"Q1": "1", "Finished": "FALSCH"},
        Status="",
        DistributionChannel="anonymous",
        consent="Yes, I agree",
    )
    plan = bring_in(tmp_path, [*rows, ["Downloaded on Monday"]])
    assert people(plan, "response_id") == ["R_1", "R_2", "R_10", "R_12"]
    assert people(plan, "finished") == [True, True, True, False]
    assert balance(plan.study).usable == 3
    assert plan.study.audit_events.get(action="imported responses").detail == (
        "Rows of responses: 13. New people: 4, of whom 3 finished. Left out: 3 preview, 1 test, "
        "1 spam, 2 no consent, 1 ended without an answer, 1 with only one cell filled."
    )


def by_command(folder, rows):
    """Only a command names the option that would fix a mistake."""
    design = save(folder, DESIGN, name="design.csv")
    run("import_study", "mine", "--design", design, "--responses", save(folder, rows))


def test_an_unclear_consent_answer_is_asked_about(tmp_path):
    rows = file({"consent": "Kyllä, toki"}, {"consent": "Kyllä"})
    with pytest.raises(CommandError, match=r"row 3, column E \(consent\).*--consent-answer"):
        by_command(tmp_path, rows)
    assert people(bring_in(tmp_path, rows, consent_answer="kyllä, toki"), "response_id") == ["R_1"]


@pytest.mark.parametrize(
    "statuses", [("IP-Adresse", "Umfragevorschau"), ("Indirizzo IP", "Anteprima del sondaggio")]
)
def test_a_preview_is_known_in_other_languages_without_its_channel(tmp_path, statuses):
    plan = bring_in(tmp_path, file(*({"Status": status} for status in statuses)))
    assert people(plan, "response_id") == ["R_1"]


def test_an_unknown_status_is_asked_about(tmp_path):
    rows = file({"Status": "IP-osoite"}, {"Status": "Esikatselu"}, {"Status": "Tuotu"})
    with pytest.raises(CommandError, match=r"row 4, .*'Esikatselu'.*--real-status"):
        by_command(tmp_path, rows)
    assert people(bring_in(tmp_path, rows, real_status="tuotu"), "response_id") == ["R_1", "R_3"]


def test_times_follow_the_headers_zone_through_the_repeated_hour(tmp_path):
    times = [
        ("2020-02-10 20:44:39", "2020-02-10 20:45:39", "60"),
        ("2026-11-01 01:30:00", "2026-11-01 01:35:00", "300"),
        ("2026-11-01 01:30:00", "2026-11-01 02:05:00", "2100"),
        ("2026-11-01 01:55:00", "2026-11-01 01:05:00", "600"),
    ]
    names = ("StartDate", "EndDate", "Duration (in seconds)")
    rows = file(*(dict(zip(names, row, strict=True)) for row in times), zone="America/Denver")
    plan = bring_in(tmp_path, rows, time_zone="Asia/Tokyo")
    assert people(plan, "consented_at") == utc(
        "2020-02-11 03:44:39", "2026-11-01 07:30", "2026-11-01 08:30", "2026-11-01 07:55"
    )
    assert people(plan, "finished_at")[3:] == utc("2026-11-01 08:05")


@pytest.mark.parametrize(
    ("dates", "hints"),
    [
        (["4/5/25 12:11", "4/21/25 12:11"], {}),
        (["05/04/2025 12:11", "21/04/2025 12:11"], {}),
        (["05.04.2025 12:11"], {}),
        (["4/5/2025 12:11:00 PM"], {"date_order": "mdy"}),
        (["5/4/25 14:11"], {"date_order": "dmy", "time_zone": "Europe/Berlin"}),
        (["2025/04/05 12:11"], {"date_order": "dmy"}),
        (["5 Apr 2025 12:11"], {}),
        (["2025-04-05T14:11:00+02:00"], {}),
        (["45752,507639"], {}),
    ],
)
def test_dates_as_spreadsheets_save_them(tmp_path, dates, hints):
    rows = file(*({"StartDate": date, "Finished": "TRUE"} for date in dates))
    assert people(bring_in(tmp_path, rows, **hints), "consented_at")[:1] == utc("2025-04-05 12:11")


@pytest.mark.parametrize(
    ("person", "message"),
    [
        ({"StartDate": "4/5/25 12:11"}, r"row 4, column E \(StartDate\).*--date-order"),
        ({"StartDate": "########"}, r"row 4, column E \(StartDate\).*not a date"),
        ({"Finished": "maybe"}, r"row 4, column B \(Finished\)"),
        ({"ResponseId": "R_1", "Q1": "3,4"}, "row 4: .*id of row 3"),
    ],
)
def test_one_bad_row_stores_nothing(tmp_path, person, message):
    with pytest.raises(CommandError, match=message):
        by_command(tmp_path, file({}, person, StartDate=""))
    assert not StimulusSet.objects.exists()


def test_a_later_download_adds_only_its_new_rows_even_without_ids(tmp_path):
    shared = {"ResponseId": None, "StartDate": "2025-04-21 12:11:42"}
    bring_in(tmp_path, file({}, {}, **shared))
    shared["StartDate"] = "4/21/25 12:11"
    plan = bring_in(tmp_path, file({"Q1": "3,4"}, {}, {}, {}, **shared), "xlsx")
    assert (len(plan.new), plan.facts()["Here already"]) == (2, "2")
    assert sorted(trials[0][2] for trials in picks(plan.study).values()) == [3, 3, 3, 12]


def test_a_known_id_with_other_answers_is_not_skipped_silently(tmp_path):
    bring_in(tmp_path, file({}))
    with pytest.raises(SenseError, match=r"row 3: .*someone in the study"):
        bring_in(tmp_path, file({"Q1": "3,4"}, {}))
    assert Participant.objects.count() == 1


def test_someone_who_withdrew_does_not_come_back(tmp_path):
    study = bring_in(tmp_path, file({}, {})).study
    withdraw(study.participants.get(response_id="R_1"))
    bring_in(tmp_path, file({}, {}))
    assert picks(study) == {"R_1": [], "R_2": [("Q1", "", 3)]}


def test_odd_ids_stay_text(tmp_path):
    names = ["12345E67", "0" + "1" * 23, "=1+1"]
    plan = bring_in(tmp_path, file(*({"ResponseId": name} for name in names)))
    assert people(plan, "response_id") == names


@pytest.mark.parametrize("exists", [False, True])
def test_half_an_import_counts_for_nothing_and_is_removed(tmp_path, monkeypatch, exists):
    monkeypatch.setattr(storing, "TRIALS_AT_ONCE", 2)
    design = save(tmp_path, DESIGN, name="design.csv")
    if exists:
        plan_import("mine", design).carry_out(COMMAND_LINE)

    def cancel(stage, done, total):
        if done == 2:
            assert (Participant.objects.count(), Participant.objects.people().count()) == (2, 0)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        plan_import("mine", design, save(tmp_path, file({}, {}, {}))).carry_out(
            COMMAND_LINE, progress=cancel
        )
    assert not Participant.objects.exists()
    assert list(Study.objects.values_list("state", flat=True)) == ["draft"] * exists


def test_a_rerun_clears_what_a_killed_import_left(tmp_path):
    bring_in(tmp_path, file({}))
    Participant.objects.update(kind=Participant.Kind.ARRIVING)
    assert people(bring_in(tmp_path, file({}, {})), "kind") == ["imported"] * 2
    assert Trial.objects.count() == 2


def test_a_study_takes_its_own_rules_to_responses_from_qualtrics(tmp_path):
    study = plan_import("mine", save(tmp_path, DESIGN)).carry_out(COMMAND_LINE)
    study.exclude_speeders, study.background_questions = True, "Hand? | left | right"
    study.save()
    timer = "Q1_time_Page Submit"
    rows = file({timer: "0,8"}, {timer: "4.25"}, {timer: "02. Mai"}, background1="2")
    rows[1] = [name.replace("background1", "Hand?") for name in rows[1]]
    plan = bring_in(tmp_path, rows)
    assert people(plan, "excluded_reason") == ["Rule: speeding", "", ""]
    assert people(plan, "trials__response_ms") == [800, 4250, None]
    assert "no longer numbers: 1." in str(plan.found.reading)
    assert people(plan, "background") == [{"Hand?": "right"}] * 3


def test_the_command_refuses_another_design_and_can_only_look(tmp_path):
    rude = [[cell.replace("zib-zab", "shitle") for cell in row] for row in DESIGN]
    looked = run("import_study", "mine", "--design", save(tmp_path, rude), "--dry-run")
    assert "offensive words: shitle" in looked.err
    assert not Study.objects.exists()
    run("import_study", "mine", "--design", save(tmp_path, DESIGN))
    with pytest.raises(CommandError, match="exists, with another design"):
        run("import_study", "mine", "--design", save(tmp_path, rude))


def test_too_many_responses(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_RESPONSES", 2)
    with pytest.raises(SenseError, match="limit of 2 responses"):
        bring_in(tmp_path, file({}, {}, {}))


def test_import_and_export_on_postgresql(tmp_path, live, postgres_url):
    live.env["DATABASE_URL"] = postgres_url
    design = save(tmp_path, DESIGN, name="design.csv")
    responses = save(tmp_path, file({}, {"Q1": "2,4", "Finished": "0"}, background1="x"))
    for _ in range(2):
        live.command("import_study", "mine", "--design", design, "--responses", responses)
    rows = list(csv.DictReader(io.StringIO(live.command("export", "mine", "--joined").stdout)))
    assert [
        (row["ResponseId"], row["Q1"], row["Included"], row["background1"]) for row in rows[2:]
    ] == [
        ("R_1", "1,2", "1", "x"),
        ("R_2", "2,4", "0", "x"),
    ]
