"""A study in another language, out to Qualtrics and back."""

import json

import pytest
from django.core.management import CommandError

from analysis.formats.qualtrics.qsf_consent import doubtful_sentences
from harness.studies import make_design, make_study
from sense_study.survey.language import check_of
from sense_study.survey.models import ConsentVersion, Study
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.consent import add_consent, current_fields, demo_fields
from tests.analysis.formats.files import export, records
from tests.analysis.formats.qualtrics.hosting import collected, payloads, text_of
from tests.analysis.formats.qualtrics.studies import answer, design_of, trials
from tests.english import OTHERS, english_in
from tests.helpers import run
from tests.predictor.sense.files.saving import save

pytestmark = pytest.mark.django_db
SETS = {"Q1": ["blupa", "frinto", "zalme"]}
# A design, and an answer as clicked and as stored.
CASES = {
    "choose": (design_of(SETS, "choose", picks=2, prompt="?"), ["blupa", "zalme"], 0b101),
    "best-worst": (design_of(SETS, "best-worst", prompt="?"), ["zalme", "blupa"], 64),
    "scale": (design_of({"Q1": ["blupa"]}, "scale", scale_high=50, prompt="?"), ["3"], 2),
}


def hosted(tmp_path, slug):
    told = run("export", slug, "--format", "qsf", "--out", path := tmp_path / f"{slug}.qsf").err
    return json.loads(path.read_text()), told


def shown(qsf):
    """All that a participant reads. A timer is hidden."""
    options = payloads(qsf, "SO")[0]
    texts = [options["SurveyTitle"], options["NextButton"]]
    for question in payloads(qsf, "SQ"):
        if question["QuestionType"] != "Timing":
            parts = (question.get(name) or {} for name in ("Choices", "Answers", "Labels"))
            texts += question["QuestionText"], *(v["Display"] for p in parts for v in p.values())
    return text_of(" ".join(texts).replace("<", " <"))


def clicks_for(study):
    """Those that pass the attention check, and some that fail it."""
    check = check_of(study.stimuli.task, study)
    right = [word for word in check.words if word and word in check.prompt] or ["49"]
    return right, [check.words[-1] or "1", *right[1:]]


@pytest.mark.parametrize("task", CASES)
@pytest.mark.parametrize("language", OTHERS)
def test_the_qsf_has_no_english_and_its_responses_import_whole(tmp_path, language, task):
    design, clicks, stored = CASES[task]
    study = make_study(design=design, state="draft", language=language, attention_checks=1)
    study.consents.all().delete()
    assert not english_in(shown(hosted(tmp_path, "trial")[0]), language)
    add_consent(study, COMMAND_LINE, **(demo_fields if task == "scale" else current_fields)(study))
    qsf, told = hosted(tmp_path, "trial")
    assert qsf["SurveyEntry"]["SurveyLanguage"] == language.upper()
    assert english_in(shown(qsf), language) == set()
    assert "30" not in shown(qsf) and "may be untrue" not in told and "English" not in told
    assert len(doubtful_sentences(study.consents.get(), "en")) >= 4  # had they not been reworded

    (consent,) = (each for each in payloads(qsf, "SQ") if each["DataExportTag"] == "consent")
    people = [{"Q1": clicks, "AttentionCheck1": check} for check in clicks_for(study)]
    people.append({"consent": [text_of(consent["Choices"]["2"]["Display"])]})
    responses = save(tmp_path, collected(qsf, people, as_text=True))
    # Nothing but UserLanguage tells the new study's language.
    plain = save(tmp_path, [list(design), *design.astype(str).to_numpy().tolist()], name="d.csv")
    for slug, more in ("trial", ()), ("new", ("--design", plain)):
        assert "1 no consent" in run("import_study", slug, "--responses", responses, *more).out
        people = Study.objects.get(slug=slug, language=language).participants.order_by("pk")
        assert [person.failed_checks for person in people] == [0, 1]
        assert people[0].trials.get(question__tag="Q1").picks == stored


def test_her_rewordings_go_out_and_come_back(tmp_path):
    own = {"consent.agree": "Mam {age} lat i zgadzam się", "consent.decline": "Yes, no <b>"}
    own |= {"best_worst.most": "Najbardziej", "best_worst.least": "Najmniej"}
    own["qualtrics.unsent"] = "Wyślij."
    own |= {"best_worst.check": "Wybierz {first} i {second}.", "check.apple": "jabłko"}
    design, clicks, stored = CASES["best-worst"]
    study = make_study(design=design, language="pl", rewordings={"pl": own}, attention_checks=1)
    qsf, told = hosted(tmp_path, "trial")
    assert qsf["SurveyEntry"]["SurveyLanguage"] == "PL" and "Only in Qualtrics" in told
    assert "the title, the instructions" in told and "Wyślij" in shown(qsf)
    assert all(text in shown(qsf) for text in ("Mam 18 lat", "Najmniej", "Wybierz jabłko", "<b>"))
    people = [{"Q1": clicks, "AttentionCheck1": ["jabłko", "window"]}, {"consent": ["Yes, no <b>"]}]
    responses = save(tmp_path, collected(qsf, people, as_text=True))
    assert "1 no consent" in run("import_study", "trial", "--responses", responses).out
    person = study.participants.get(failed_checks=0)
    assert [trial.picks for trial in person.trials.order_by("question")].count(stored) == 1


@pytest.mark.parametrize("language", [*OTHERS, "no", "pt-BR"])
def test_our_own_exports_keep_the_language(tmp_path, language):
    study = answer(make_study(design=CASES["best-worst"][0], language=language), 3, 1)
    design, long = (export(tmp_path, "trial", name) for name in ("design", "long"))
    responses = export(tmp_path, "trial", "qualtrics", "--choice-text")
    assert records(responses)[2]["UserLanguage"] == language.upper()
    design.write_text(design.read_text().replace("study_language", "Study Language"))
    run("import_study", "draft", "--design", design)
    run("import_study", "whole", "--design", design, "--responses", responses)
    run("import_study", "long", "--trials", long.rename(tmp_path / "long.csv"))
    for new in Study.objects.exclude(pk=study.pk):
        assert (new.language, new.instructions) == (language, study.instructions)
        assert new.stimuli.provenance["language"] == "en"
        assert "language" not in " ".join(new.stimuli.variables)
    assert trials(Study.objects.get(slug="whole")) == trials(study)


def test_a_drafts_prompts_follow_the_language_that_she_gives_but_answered_ones_do_not(tmp_path):
    study = answer(make_study(design=make_design(["head"], 1), language="de"), 1, 1)
    design, responses = (export(tmp_path, "trial", name) for name in ("design", "qualtrics"))
    run("import_study", "draft", "--design", design, "--language", "it")
    run("import_study", "done", "--design", design, "--language", "it", "--responses", responses)
    draft, done = (Study.objects.get(slug=slug, language="it") for slug in ("draft", "done"))
    assert draft.stimuli.questions.get().prompt.endswith("a che fare con la testa?")
    assert draft.title.startswith("Uno studio")
    assert done.stimuli.questions.get().prompt == study.stimuli.questions.get().prompt
    with pytest.raises(CommandError, match="is in German"):
        run("import_study", "trial", "--responses", responses, "--language", "fr")


def test_a_design_without_prompts_is_asked_and_screened_in_its_language(tmp_path):
    rows = [["question", "dimension", "item"], ["1", "head", "vaffanculetto"], ["1", "head", "ba"]]
    told = run("import_study", "new", "--design", save(tmp_path, rows), "--language", "it")
    assert "Language: Italian" in told.out and "offensive words: vaffanculetto" in told.err
    assert Study.objects.get().stimuli.questions.get().prompt in told.err
    assert "con la testa?" in told.err


@pytest.mark.parametrize(
    "promise",
    [
        "Über den Link können Sie widerrufen.",
        "Si no acepta, no guardamos nada.",
        "Gardez votre lien privé.",
        "Se rifiuta, non conserviamo alcun dato.",
        "Met de knop kunt u zich terugtrekken.",
    ],
)
def test_her_own_promises_are_pointed_out(promise):
    assert doubtful_sentences(ConsentVersion(text=f"Okay. {promise}"), "en") == [promise]
