"""What people were asked, and how the survey ran, in sentences."""

import pandas as pd

from analysis.report.flow import Flow
from analysis.report.materials import item_noun
from analysis.stats.naming import dimension_name, dimension_noun
from analysis.stats.wording import span
from predictor.media.presenting import has_sound
from predictor.sense.questions.design import labels_in, picks_in, task_of
from predictor.sense.wording import counted, listing
from sense_study.survey.language import is_shipped
from sense_study.survey.language.codes import name_of, primary
from sense_study.survey.models import Study
from sense_study.survey.studies.rewording import english_left

MOST_QUOTED = 6


def procedure(study: Study, flow: Flow, design: pd.DataFrame) -> list[str]:
    """Of people who answered elsewhere, only the task is known."""
    if flow.elsewhere:
        return _task(study, design)
    return [*_task(study, design), *_survey(study, flow, design), pages_language(study, "were")]


def pages_language(study: Study, were: str) -> str:
    """Of the online survey. `were` is the verb, in the tense that is wanted."""
    told = f"Participants’ pages {were} in {name_of(study.language)}"
    left = bool(study.english_allowed and english_left(study))
    if not is_shipped(study.language):
        if left:
            return (
                f"{told} as far as the researchers had translated them, and otherwise in English."
            )
        return f"{told}, in the researchers’ own wording."
    if left:
        told += ", but for some texts that were left in another language"
    if primary(study.language) == "en":
        return f"{told}."
    some = ", and the researchers reworded some of them" * bool(study.wording.own)
    return f"{told}. The software’s own texts were translated by a language model{some}."


def demand(design: pd.DataFrame, noun: str) -> str:
    """What a question asks people to do, with its labels if all questions have the same."""
    sizes, cells = design.groupby("question").size(), set(design.get("labels", [""]))
    options = f"{span(sizes)} {noun}s" if sizes.max() > 1 else f"one {noun}"
    labels = labels_in(*cells) if len(cells) == 1 else ()
    return task_of(design).demand(span(picks_in(design)), options, labels)


def _task(study: Study, design: pd.DataFrame) -> list[str]:
    asks = design.reindex(columns=["modality", "prompt", "labels"], fill_value="").drop_duplicates()
    alike, several = asks["labels"].nunique() == 1, len(asks) > 1
    noun = item_noun(study.stimuli.provenance)
    sentences = [f"Each question asked people to {demand(design, noun)}."]
    asks = asks[asks["prompt"] != ""]
    whole = len(asks) <= MOST_QUOTED and asks["modality"].is_unique
    for dimension, prompt, cell in asks.to_numpy()[: None if whole else 1]:
        which = f"The prompt for {dimension_name(dimension)}" if several else "The prompt"
        named = [f"“{label}”" for label in labels_in(cell) if label and not alike]
        if named:
            end = f"”, with the labels {listing(named)}."
        else:
            end = "”" if prompt[-1] in ".?!" else ".”"
        sentences.append(f"{which if whole else 'One of the prompts'} was “{prompt}{end}")
    return sentences


def _survey(study: Study, flow: Flow, design: pd.DataFrame) -> list[str]:
    offered, noun = design.groupby("modality")["question"].nunique(), dimension_noun(design)
    each = offered.clip(upper=study.questions_per_participant)
    pages = int(each.sum())
    share = f"{span(each)} of each {noun}’s {span(offered)} questions, {pages:,} in all"
    if everything := each.equals(offered):
        share = {1: "the one question", 2: "both questions"}.get(pages, f"all {pages:,} questions")
    elif len(offered) == 1:
        share = f"{pages:,} of the {offered.sum():,} questions"
    dealt = ", dealt so as to even out the usable judgements of each item" * (not everything)
    who = "In the online survey, each" if flow.imported else "Each"
    sentences = [f"{who} person answered {share}{dealt}."]
    several = {"questions": pages > 1, "options": task_of(design).relative}
    if shuffled := [name for name in several if several[name]]:
        blocks = f", with each {noun}’s questions together" * (study.in_blocks and len(each) > 1)
        sentences.append(f"The {listing(shuffled)} came in a random order for each person{blocks}.")
    if has_sound(study.stimuli):
        sentences.append(
            "People first passed a sound check, and had to play each sound before answering."
        )
    if study.attention_checks:
        sentences.append(f"The survey held {counted(study.attention_checks, 'attention check')}.")
    return sentences
