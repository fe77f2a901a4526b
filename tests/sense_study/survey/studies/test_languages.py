"""What is written into a draft is in its language, and keeps up when that changes."""

import re

import pytest
from django.core.management import CommandError

from analysis.report.procedure import pages_language
from harness.studies import make_design, make_study, task_design
from predictor.sense.errors import SenseError
from predictor.sense.modalities import MODALITIES
from predictor.sense.phonesthemes.search import PRESET
from predictor.sense.questions import TASKS
from predictor.stimuli import store_stimuli
from sense_study.survey.models import Study
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.consent import (
    WORDED,
    add_consent,
    consent_problems,
    current_fields,
    demo_fields,
    placeholders,
    proposed_fields,
)
from sense_study.survey.studies.creating import create_study
from sense_study.survey.studies.lifecycle import copy_study, open_study
from sense_study.survey.studies.prompts import guessed_prompts, prompts_of
from sense_study.survey.studies.renewing import renew_texts, still_in
from sense_study.survey.studies.rewording import english_left, language_problems
from sense_study.survey.studies.usual_prompts import usual_prompts
from tests.english import OTHERS, english_in
from tests.helpers import run

pytestmark = pytest.mark.usefixtures("db", "own_home")
POOL = {"generator": {}}
ALL, OWN = make_design(questions=1), make_design(["xyz"], 1, targets=1)


def composed(task, **media):
    """A file for the first item alone, or for all."""
    design = task_design(task, 2, prompt="?")
    first = design["word"] == design["word"][0]
    files = {kind: (design["word"] + ".x").where(first | on, "") for kind, on in media.items()}
    return design.assign(**files), {}


KINDS = [
    (ALL, {"pool": POOL}),
    (OWN, {"pool": POOL}),
    (ALL, {"pool": POOL, "preset": PRESET}),
    (OWN, {"pool": POOL, "preset": PRESET}),
    (composed("choose", picture=False)[0], {"composed": {"made_up": True}}),
    *(composed(task) for task in TASKS),
    *(
        composed("choose", **dict.fromkeys(kinds, on))
        for kinds in (["sound"], ["picture"], ["sound", "picture"])
        for on in (True, False)
    ),
]


def draft(language, design=ALL, record=KINDS[0][1]):
    stimuli = store_stimuli(design, None, record | {"language": language})
    return create_study(f"s{Study.objects.count()}", stimuli, COMMAND_LINE)


def texts(study):
    fields = current_fields(study)
    prompts = [prompt.text for prompt in prompts_of(study.stimuli)]
    return [study.title, study.instructions, study.debrief, *prompts, *map(fields.get, WORDED)]


def filled(study):
    fields = current_fields(study)
    return {name: re.sub(r"\[\[.*?\]\]", "x", fields[name]) for name in WORDED}


def moved(study, language):
    was, study.language = study.language, language
    study.save()
    renew_texts(study, was, COMMAND_LINE)
    return Study.objects.get(pk=study.pk)


@pytest.mark.parametrize("language", OTHERS)
def test_no_kind_of_study_has_english_left(language):
    for kind in KINDS:
        study = draft(language, *kind)
        said = " ".join([*texts(study), *demo_fields(study).values()])
        assert (study.language, english_in(said, language)) == (language, set())
        assert not re.search(r"[{}%]|&\w+;|&#", said) and not english_left(study)


@pytest.mark.parametrize("language", OTHERS)
def test_the_check_would_find_any_english_sentence(language):
    said = "\n".join(texts(draft("en")))
    sentences = [each for each in re.split(r"(?<=\.) |\n", said) if len(each.split()) > 3]
    assert len(sentences) > 50 and all(english_in(each, language) for each in sentences)


@pytest.mark.parametrize("language", OTHERS)
def test_each_prompt_names_its_own_dimension_and_number(language):
    for task in TASKS.values():
        several, single = (
            [usual_prompts(task(), name, picks, language) for name in [*MODALITIES, "Xyz"]]
            for picks in (3, 1)
        )
        for worded in several, single:
            papers, plain, cued = zip(*worded, strict=True)
            assert len({*papers}) == len({*plain}) == 12 and len({*cued}) == 1
            assert not english_in(" ".join(papers + plain + cued), language)
        assert all(re.findall(r"\d", each[0]) == ["3"] for each in several)
        assert re.search("[„«‘]\\s?Xyz", single[-1][0])


@pytest.mark.parametrize("language", OTHERS)
def test_the_form_is_checked_as_the_english_one_is(language):
    english, study = draft("en"), draft(language)
    forms = [add_consent(each, COMMAND_LINE, **current_fields(each)) for each in (english, study)]
    assert len(placeholders(forms[1])) == len(placeholders(forms[0])) > 15
    with pytest.raises(SenseError, match="placeholders"):
        open_study(study, COMMAND_LINE)
    right = filled(study)
    wrong = re.sub(r"\d+ min\w+", "40 minut", right["text"], flags=re.IGNORECASE)
    consent = add_consent(study, COMMAND_LINE, **right | {"text": wrong})
    assert "says “40 minut”" in consent_problems(consent)[0]
    assert not consent_problems(add_consent(study, COMMAND_LINE, **proposed_fields(study)))


def test_a_draft_follows_its_language_but_her_own_words_stay():
    study = draft("en")
    add_consent(study, COMMAND_LINE, **current_fields(study) | {"protocol_number": "P-1"})
    Study.objects.update(debrief="Mine.", attention_checks=5)
    run("study", "ask", study.slug, "head=Kopf?")
    study.refresh_from_db()
    for language in "de", "pl", "it-CH":
        study, fresh = moved(study, language), draft(language)
        fresh.attention_checks = 5
        differing = [a for a, b in zip(texts(study), texts(fresh), strict=True) if a != b]
        assert differing == ["Mine.", "Kopf?", "P-1"]
    assert texts(copy_study(study, "again", COMMAND_LINE)) == texts(study)


def test_a_form_that_she_filled_in_stays_and_is_pointed_out(admin_client):
    study = draft("en")
    hers = add_consent(study, COMMAND_LINE, **filled(study))
    study, tab = moved(study, "nl"), f"/admin/studies/{study.slug}/consent/"
    assert study.consents.first() == hers and still_in(study, "en") == ["the consent form"]
    assert "still has sentences of the English template" in admin_client.get(tab).text
    assert "Deelname is vrijwillig" in admin_client.get(f"{tab}?template").text
    study.consents.all().delete()
    page = admin_client.get(tab).text
    assert "Dutch template is a model-made translation" in page and "native speaker" in page
    assert "Save as version 1" in page


@pytest.mark.parametrize(("language", "name"), [("de", "German"), ("en", "English")])
def test_a_form_left_in_the_language_before_keeps_the_study_shut(admin_client, language, name):
    study = draft("it")
    add_consent(study, COMMAND_LINE, **filled(study))
    assert not language_problems(study)
    study, url = moved(study, language), f"/admin/studies/{study.slug}/"
    told = f"The study’s language is {name}. Still in Italian: the consent form."
    assert told in language_problems(study)[0] and told in admin_client.get(url).text
    page = admin_client.get(f"{url}consent/").text
    assert "sentences of the Italian template" in page and f"from the {name} template" in page
    study.english_allowed = True
    assert f"in {name}, but for some texts that were left" in pages_language(study, "were")


def test_a_language_that_we_lack_gets_english_and_says_so(admin_client):
    study = draft("pl")
    assert study.language == "pl" and texts(study) == texts(draft("en"))
    add_consent(study, COMMAND_LINE, **filled(study))
    assert len(still_in(study, "en")) == 5
    page = admin_client.get(f"/admin/studies/{study.slug}/consent/").text
    assert "no template in Polish, so this one is in English" in page


def test_a_guess_from_a_dimensions_name_is_known_in_any_language():
    study = draft("fr", OWN)
    assert "xyz is a guess" in guessed_prompts(study, prompts_of(study.stimuli))


def test_a_copy_keeps_prompts_as_they_were_asked():
    study = make_study(design=ALL, language="de", prompts_in=())
    copy = copy_study(study, "again", COMMAND_LINE)
    assert copy.language == "de" and copy.stimuli.questions.first().prompt == ALL["prompt"][0]


def test_compose_takes_any_language(tmp_path):
    (items := tmp_path / "items.txt").write_text("Haus\nMaus\nTisch\nStuhl\nBaum\nKatze\n")
    asked = "--items", items, "--task=scale", "--ask=Größe=Wie groß?"
    for typed, code, title in ("German", "de", "Eine Studie über Wörter"), ("pt_br", "pt-BR", "A"):
        run("compose", code, *asked, "--language", typed)
        study = Study.objects.get(slug=code, language=code, title__startswith=title)
        assert study.stimuli.provenance["language"] == code
    assert "items look German" in run("compose", "unsaid", *asked).err
    with pytest.raises(CommandError, match="names no language"):
        run("compose", "odd", *asked, "--language", "Elvish")
