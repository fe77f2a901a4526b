"""The language of an imported study, and of its words."""

from collections import Counter

from analysis.formats.exporting.records import LANGUAGE_COLUMNS
from analysis.formats.importing.contents import Import
from predictor.sense.errors import SenseError
from predictor.sense.files.tables import name_key
from predictor.sense.wording import listed
from predictor.sense.words.languages import language_named, language_of
from predictor.sense.words.offensive_items import offensive_items
from sense_study.survey.language import check_code
from sense_study.survey.language.codes import name_of, primary


def take_language(plan: Import, stated: str) -> None:
    """As she says, or else as the design does. Its columns for that are no variables."""
    study, words = (_popped(plan, name) for name in LANGUAGE_COLUMNS)
    stated = stated and language_named(stated).code
    if plan.study:
        plan.language = plan.study.language
        if stated and primary(stated) != primary(plan.language):
            raise SenseError(f"The study {plan.slug!r} is in {name_of(plan.language)}.", "language")
        return
    if study:
        plan.prompts_in.append(study)
    _set(plan, stated or study, words or study or stated)


def _popped(plan: Import, column: str) -> str:
    if not (name := next((own for own in plan.design if name_key(own) == name_key(column)), "")):
        return ""
    try:
        codes = {check_code(str(cell)) for cell in set(plan.design[name].dropna()) - {""}}
    except SenseError as error:
        raise SenseError(f"In the column {name}, {error}") from None
    if len(codes) > 1:
        raise SenseError(f"The column {name} has {listed(sorted(codes))}, but a study has one.")
    plan.design = plan.design.drop(columns=name)
    return "".join(codes)


def _set(plan: Import, language: str, words: str) -> None:
    plan.language = language
    if words:
        plan.provenance["language"] = language_named(words).code


def weigh_languages(plan: Import, met: Counter[str]) -> None:
    """`met` counts the languages in which Qualtrics says that people took the survey."""
    if met and not plan.language:
        usual = met.most_common(1)[0][0]
        _set(plan, usual, plan.provenance.get("language", usual))
        if primary(usual) != "en":
            plan.notes.append(f"The study is taken to be in {name_of(usual)}, as Qualtrics says.")
    others = [code for code in met if primary(code) != primary(plan.language)]
    if len(met) > 1 and others:
        counts = ", ".join(f"{met[code]:,} in {name_of(code)}" for code in others)
        plan.notes.append(f"Some took the survey in another language, and are kept: {counts}.")


def note_offensive(plan: Import) -> None:
    design, language = plan.design, language_of(plan.provenance)
    written = design["word"][design["picture"] == ""] if "picture" in design else design["word"]
    if "offensive" in language.unchecked:
        plan.notes.append(f"We have no filter for offensive words in {language.name}.")
    elif flagged := offensive_items(written.unique().tolist(), language):
        plan.notes.append(
            f"These words trip the filter for offensive words: {listed(flagged, 50)}. "
            "They are kept, so look at them before anyone else sees them."
        )
