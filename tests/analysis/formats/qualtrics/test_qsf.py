import json
import re

import pytest

from analysis.formats.importing.plan import plan_import
from analysis.formats.qualtrics.qsf_endings import PROLIFIC_COMPLETION
from harness.studies import make_study
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.consent import add_consent, current_fields, demo_fields
from tests.analysis.formats.files import export, picks, records
from tests.analysis.formats.qualtrics.hosting import payloads
from tests.helpers import run
from tests.predictor.sense.files.saving import save


@pytest.fixture
def qsf(tmp_path, study):
    return read(export(tmp_path, "trial", "qsf"))


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def nodes(node):
    return [node, *(inner for child in node.get("Flow", []) for inner in nodes(child))]


def questions(qsf):
    return {question["QuestionID"]: question for question in payloads(qsf, "SQ")}


def test_the_papers_design_branches_on_consent_and_draws_two_of_four_evenly(db, tmp_path):
    url = "https://recruiter.example.org/complete?cc=C0DE"
    make_study(recruiter="prolific", completion_url=url, instructions="<b>${e://Field/x}")
    qsf = read(export(tmp_path, "trial", "qsf"))
    embedded, _, branch, _, trials, _, end = payloads(qsf, "FL")[0]["Flow"]
    assert embedded["EmbeddedData"][0]["Field"] == "PROLIFIC_PID"
    condition = branch["BranchLogic"]["0"]["0"]
    assert (condition["LeftOperand"], condition["Operator"]) == (
        "q://QID1/SelectableChoice/1",
        "NotSelected",
    )
    assert branch["Flow"][-1]["Options"]["SurveyTermination"] == "DefaultMessage"
    assert trials["SubSet"] == 11
    draws = [
        (node["SubSet"], len(node["Flow"]), node["EvenPresentation"]) for node in trials["Flow"]
    ]
    assert draws == [(2, 4, True)] * 11
    assert end["Options"]["EOSRedirectURL"] == url
    asked = [q for q in payloads(qsf, "SQ") if q["Selector"] == "MAVR"]
    assert len(asked) == 44
    for question in asked:
        rule = question["Validation"]["Settings"]
        assert (rule["Type"], rule["MinChoices"], rule["MaxChoices"]) == ("ChoiceRange", "3", "3")
        assert question["Randomization"]["Type"] == "All"
    assert "&lt;b&gt;&#36;{e://Field/x}" in [q["QuestionText"] for q in payloads(qsf, "SQ")]


def test_every_id_is_well_formed_and_used_once(qsf):
    flow, blocks = payloads(qsf, "FL")[0], payloads(qsf, "BL")[0].values()
    numbers = sorted(int(node["FlowID"].removeprefix("FL_")) for node in nodes(flow))
    assert numbers == list(range(1, flow["Properties"]["Count"] + 1))
    shown = sorted(node["ID"] for node in nodes(flow) if "ID" in node)
    assert shown == sorted({block["ID"] for block in blocks if block["Type"] != "Trash"})
    assert all(
        re.fullmatch(r"(SV|BL)_\w{15}", id) for id in [*shown, qsf["SurveyEntry"]["SurveyID"]]
    )
    placed = [entry["QuestionID"] for block in blocks for entry in block["BlockElements"]]
    assert sorted(placed) == sorted(questions(qsf))


def test_the_csv_uses_the_same_ids(tmp_path, qsf):
    labels, third = records(export(tmp_path, "trial", "qualtrics"))[:2]
    flows = {node["FlowID"]: node["Type"] for node in nodes(payloads(qsf, "FL")[0])}
    checked = 0
    for name, ids in ((name, json.loads(cell)) for name, cell in third.items()):
        if qid := re.match(r"QID\d+", ids["ImportId"]):
            question = questions(qsf)[qid[0]]
            assert name.startswith(question["DataExportTag"])
            if "choiceId" in ids:
                assert labels[name].endswith(question["Choices"][ids["choiceId"]]["Display"])
            checked += 1
        elif name.startswith("FL_"):
            assert flows[ids["ImportId"].removesuffix("_DO")] == "BlockRandomizer"
    assert checked == 1 + 2 * (4 + 4 + 4) + 2


def test_the_randomisers_alone_give_the_order_of_questions(db, tmp_path):
    study = make_study()
    rows = [
        ["ResponseId", "Finished", "FL_2_DO", "FL_3_DO", "FL_4_DO"],
        ["R_1", "1", "FL_4|FL_3", "Q1x3|Q1x1", "Q2x2"],
    ]
    for tag in study.stimuli.questions.values_list("tag", flat=True):
        rows[0].append(tag)
        rows[1].append("1,2,3" * (tag in ("Q1.1", "Q1.3", "Q2.2")))
    plan_import("trial", responses=save(tmp_path, rows)).carry_out(COMMAND_LINE)
    assert [tag for tag, _, _ in picks(study)["R_1"]] == ["Q2.2", "Q1.3", "Q1.1"]


def test_it_has_the_keys_of_real_files(qsf, real_formats):
    real = [read(path) for path in real_formats.glob("samples/*.qsf")]
    assert (
        qsf["SurveyEntry"].keys()
        == read(real_formats / "samples/twin_story_beliefs.qsf")["SurveyEntry"].keys()
    )

    def shapes(file):
        elements = [(entry["Element"], entry) for entry in file["SurveyElements"]]
        flow = [(node.get("Type"), node) for node in nodes(payloads(file, "FL")[0])]
        asked = [(question["QuestionType"], question) for question in payloads(file, "SQ")]
        options = [("options", payloads(file, "SO")[0])]
        return [(kind, set(item)) for kind, item in elements + flow + asked + options]

    seen = [shape for file in real for shape in shapes(file)]
    for kind, keys in shapes(qsf):
        examples = [theirs for other, theirs in seen if other == kind]
        assert set.intersection(*examples) <= keys <= set.union(*examples), kind


def exported(tmp_path):
    """The file, the text of its consent form, and what the researcher is told."""
    printed = run("export", "trial", "--format", "qsf", "--out", tmp_path / "survey.qsf")
    qsf = read(tmp_path / "survey.qsf")
    (form,) = (q for q in payloads(qsf, "SQ") if q["DataExportTag"] == "ConsentText")
    return qsf, form["QuestionText"], printed.err


@pytest.mark.parametrize("recruiter", ["link", "sona"])
@pytest.mark.parametrize("fields", [current_fields, demo_fields])
def test_the_templates_promise_only_what_qualtrics_does(db, tmp_path, recruiter, fields):
    study = make_study(state="draft", recruiter=recruiter)
    study.consents.all().delete()
    ours = add_consent(study, COMMAND_LINE, **fields(study)).text
    _, form, told = exported(tmp_path)
    for promise in ("link with which", "stores nothing", "stored apart", "one cookie"):
        assert promise in ours and promise not in form
    assert "private link" not in form and "Qualtrics keeps a record that you did" in form
    assert "may be untrue" not in told
    assert study.consents.get().text == ours


def test_her_own_promises_are_kept_but_overruled_and_pointed_out(db, tmp_path):
    promises = ["Use the link on each page to withdraw.", "If you decline, we keep no record."]
    make_study().consents.update(text=" ".join(["It is safe.", *promises]), minimum_age=0)
    qsf, form, told = exported(tmp_path)
    assert form.index(promises[1]) < form.index("Where anything above differs, this section")
    assert told.strip().endswith(f"may be untrue there: “{promises[0]}” “{promises[1]}”")
    assert "I am 18 or older" in questions(qsf)["QID1"]["Choices"]["1"]["Display"]


@pytest.mark.parametrize(
    ("settings", "redirect"),
    [
        ({"completion_url": "https://example.org/?cc=C0DE"}, "https://example.org/?cc=C0DE"),
        ({"recruiter": "prolific", "completion_code": "C0DE"}, f"{PROLIFIC_COMPLETION}?cc=C0DE"),
        ({"recruiter": "cloudresearch", "completion_code": "C0DE"}, None),
    ],
)
def test_the_code_comes_only_after_submitting_and_every_ending_anonymises(
    db, tmp_path, settings, redirect
):
    make_study(no_consent_url="https://example.org/declined", **settings)
    qsf, _, told = exported(tmp_path)
    assert "C0DE" not in json.dumps(payloads(qsf, "SQ"))
    survey = payloads(qsf, "SO")[0]
    ends = [node for node in nodes(payloads(qsf, "FL")[0]) if node["Type"] == "EndSurvey"]
    declined, finished = (end.get("Options", survey) for end in ends)
    assert declined["EOSRedirectURL"] == "https://example.org/declined"
    assert finished.get("EOSRedirectURL") == redirect
    assert declined["AnonymizeResponse"] == finished["AnonymizeResponse"] == "Yes"
    assert ("end-of-survey message" in told) == (redirect is None)
