"""A preregistration draft under AsPredicted's questions. It says only what the study records."""

from typing import NamedTuple

import pandas as pd

from analysis.people.reading import study_design
from analysis.planning import methods
from analysis.planning.methods import Gap
from analysis.planning.planned import expectation, planned_analysis, told
from analysis.stats.effects.terms import main_model
from predictor.sense.wording import counted
from sense_study.survey.models import Study
from sense_study.survey.running.content import background_questions


class Draft(NamedTuple):
    title: str
    answers: dict[str, list[str]]
    """Each question's paragraphs."""

    @property
    def gaps(self) -> list[str]:
        return [
            each for answer in self.answers.values() for each in answer if isinstance(each, Gap)
        ]

    @property
    def advice(self) -> str:
        return (
            f"Write the {counted(len(self.gaps), 'part')} marked TO WRITE, check the rest, and "
            "file it at aspredicted.org or osf.io. Nothing is filed for you."
        )

    @property
    def text(self) -> str:
        parts = [f"# Preregistration draft: {self.title}"]
        for at, (question, paragraphs) in enumerate(self.answers.items(), 1):
            parts += [f"## {at}. {question}", *paragraphs]
        return "\n\n".join(parts) + "\n"


def preregistration(study: Study) -> Draft:
    design = study_design(study)
    model = main_model(design, study.predictors)
    answers = {
        "Have any data been collected for this study already?": _data(study),
        "What’s the main question being asked or hypothesis being tested in this study?": (
            _hypothesis(study, design, model)
        ),
        "Describe the key dependent variable(s) specifying how they will be measured.": (
            methods.measure(design)
        ),
        "How many and which conditions will participants be assigned to?": (
            methods.conditions(study, design, model)
        ),
        "Specify exactly which analyses you will conduct to examine the main "
        "question/hypothesis.": methods.analyses(study, design, model),
        "Describe exactly how outliers will be defined and handled, and your precise rule(s) for "
        "excluding observations.": methods.exclusions(study),
        "How many observations will be collected or what will determine sample size?": (
            methods.size(study, design, model)
        ),
        "Anything else you would like to pre-register?": _rest(study, design),
    }
    return Draft(study.title, answers)


def _data(study: Study) -> list[str]:
    people = study.participants.people()
    if not (begun := people.count()):
        opened = " The study has opened, but nobody has begun it." * study.frozen
        return [
            f"No, no data have been collected for this study yet.{opened}",
            Gap("Confirm that nobody has answered it elsewhere, as in Qualtrics."),
        ]
    return [
        f"Yes: {counted(begun, 'person has', 'people have')} begun the study, and "
        f"{people.finished().count():,} finished.",
        Gap(
            "AsPredicted is for data that are still to come. If this is still a valid "
            "preregistration, answer “It’s complicated”, and say under question 8 why, and who has "
            "seen the answers."
        ),
    ]


def _hypothesis(study: Study, design: pd.DataFrame, model: list[str]) -> list[str]:
    stated = study.hypothesis or Gap(
        "Your hypothesis and its direction, in your own words."
        if model
        else "What the scores are for."
    )
    count = design["modality"].nunique()
    each = f" It covers {count} dimensions." * (count > 1)
    expected = expectation(design, study.predictors, study.expected_effect)
    return [
        stated,
        f"The main analysis is {told(design, study.predictors)}.{each} {expected}".strip(),
    ]


def _rest(study: Study, design: pd.DataFrame) -> list[str]:
    paragraphs = []
    if asked := background_questions(study.background_questions):
        questions = (f"“{question.text}”" for question in asked)
        paragraphs.append("\n".join(["To describe the sample, we also ask:", *questions]))
    if study.frozen:
        plan = planned_analysis(study, design)
        departures = plan.departures if study.participants.people().exists() else []
        paragraphs.append(" ".join([plan.statement, *departures]))
    return [*paragraphs, Gap("Any pilot, secondary analysis or other detail; or delete this line.")]
