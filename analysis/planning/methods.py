"""The preregistration's paragraphs on how the study will be run and analysed."""

import pandas as pd

from analysis.planning.planned import named
from analysis.planning.power import planned_effect
from analysis.report.methods import exclusion_rules
from analysis.stats.effects import model_told
from analysis.stats.effects.terms import variable
from analysis.stats.power.plan import Plan
from analysis.stats.power.simulation import power_table
from analysis.stats.power.summary import assumptions
from analysis.stats.simulation import is_of_cue
from analysis.stats.wording import counted, listing, number, span
from predictor.media.presenting import has_sound
from predictor.sense.errors import SenseError
from predictor.sense.modalities import label
from predictor.sense.questions.design import labels_in, picks_in, task_of, units_in
from predictor.sense.selection.size import ENOUGH, percent_told
from sense_study.survey.models import Study
from sense_study.survey.running.content import background_questions

_PROMPTS_QUOTED = 12


class Gap(str):
    """What only the researcher can say."""

    def __new__(cls, text: str) -> "Gap":
        return super().__new__(cls, f"[TO WRITE: {text}]")


def on_each(design: pd.DataFrame) -> str:
    count = design["modality"].nunique()
    return f", on each of {count} dimensions" * (count > 1)


def direction(design: pd.DataFrame, predictor: str, r: float) -> str:
    values = variable(design, predictor).values
    if values.dtype.kind == "f":
        return f"it to {'rise' if r > 0 else 'fall'} with {named([predictor])}"
    levels = sorted(values.dropna().unique(), reverse=r < 0)
    return f"it to rise from {' to '.join(f'“{level}”' for level in levels)}"


def measure(design: pd.DataFrame) -> list[str]:
    task, questions = task_of(design), design.groupby("question", sort=False)
    sizes, labels = questions.size(), design.get("labels", pd.Series([""])).unique()
    options = "one item" if sizes.max() == 1 else f"{span(sizes.unique())} items"
    ends = labels_in(labels[0]) if len(labels) == 1 else ()
    cued = " A cue is presented above them." * ("cue" in design)
    asked = design.drop_duplicates(["modality", "prompt"])
    prompts = [
        f"{label(row.modality)}: “{row.prompt}”" for row in asked.head(_PROMPTS_QUOTED).itertuples()
    ]
    if more := len(asked) - len(prompts):
        prompts.append(f"And {counted(more, 'more prompt')}.")
    demand = task.demand(span(picks_in(design).unique()), options, ends)
    return [
        f"Each question asks people to {demand}.{cued} The dependent variable is the answer about "
        f"each item. {task.scoring}",
        "\n".join(prompts),
    ]


def conditions(study: Study, design: pd.DataFrame, model: list[str]) -> list[str]:
    dimensions = design.groupby("modality", sort=False)
    offered, several = dimensions["question"].nunique(), dimensions.ngroups > 1
    pages = offered.clip(upper=study.questions_per_participant)
    whose = "each dimension’s" if several else "the"
    sentences = [
        "Participants are not assigned to conditions.",
        f"The study has {counted(design['word'].nunique(), 'item')} in "
        f"{counted(offered.sum(), 'question')}{f' on {len(offered)} dimensions' * several}.",
    ]
    if pages.equals(offered):
        sentences.append("Everyone answers every question.")
    else:
        sentences.append(
            f"Each person answers {span(pages)} of {whose} {span(offered)} questions"
            f"{f', {pages.sum():,} in all' * several}: those whose items have the fewest usable "
            "judgements so far."
        )
    blocks = several and study.in_blocks
    sentences.append(
        f"Questions{' and their options' * task_of(design).relative} come in a random order for "
        f"each person{', one dimension after another, also at random' * blocks}."
    )
    return [" ".join(sentences), *(_values(design, name) for name in model)]


def _values(design: pd.DataFrame, name: str) -> str:
    values, called = variable(design, name).values, f"The predictor “{name}”"
    lacking = design.loc[values.isna(), "word"].nunique()
    left_out = f" The model leaves out the {counted(lacking, 'item')} without it." * bool(lacking)
    if values.dtype.kind == "f":
        return f"{called} runs from {values.min():.3g} to {values.max():.3g}.{left_out}"
    counts = design["cue" if is_of_cue(design, values) else "word"].groupby(values).nunique()
    levels = (f"“{level}” ({counted(count, 'item')})" for level, count in counts.items())
    return f"{called} is {listing(levels).replace(') and “', ') or “')}.{left_out}"


def analyses(study: Study, design: pd.DataFrame, model: list[str]) -> list[str]:
    if not model:
        return [
            "There is no confirmatory test. We will report each item’s score with its 95% "
            "interval, and the split-half reliability of the scores. Any test will be marked as "
            "exploratory."
        ]
    adjusted = "adjusted " * (design["modality"].nunique() > 1)
    return [
        model_told(design, model, "will", study.quota or 0),
        f"Tests are two-sided. We will claim an effect where its {adjusted}p is below .05, and "
        "none from a model that cannot be fitted. Every other analysis will be marked as "
        "exploratory.",
    ]


def exclusions(study: Study) -> list[str]:
    sentences = ["We will leave out anyone who withdraws or does not finish."]
    if study.attention_checks:
        sentences.append(f"The survey holds {counted(study.attention_checks, 'attention check')}.")
    if rules := exclusion_rules(study):
        sentences.append(f"We will exclude anyone who {' or who '.join(rules)}.")
    if has_sound(study.stimuli):
        sentences.append("People must pass a sound check before they can answer.")
    others = "No other rule" if rules else "No rule"
    sentences.append(
        f"{others} excludes people for their speed or their answers, and no single answer is "
        "dropped as an outlier. Any further exclusion will be reported as a departure."
    )
    return [" ".join(sentences)]


def size(study: Study, design: pd.DataFrame, model: list[str]) -> list[str]:
    if not (people := (study.fixed_plan or study.present_plan())["quota"]):
        advice = " Set a quota, and this part will be written for you." * (not study.frozen)
        return [Gap(f"How many people, and when you will stop.{advice}")]
    offered = design.groupby("modality")["question"].transform("nunique")
    answers = people * (study.questions_per_participant / offered).clip(upper=1)
    judged = answers.groupby(units_in(design)[0]).sum().round().astype(int)
    paragraphs = [
        f"We will stop when {counted(people, 'person has', 'people have')} finished and not been "
        "excluded. Anyone who finishes after that is left out, by order of finishing alone. That "
        f"gives each item about {span(judged.unique())} judgements"
        f"{' on a dimension' * (design['modality'].nunique() > 1)}."
    ]
    return paragraphs + _power(study, design, model, people) if model else paragraphs


def _power(study: Study, design: pd.DataFrame, model: list[str], people: int) -> list[str]:
    effect = planned_effect(study)
    plan = Plan.of(design, study.questions_per_participant, [people], model)
    try:
        power = power_table(effect, plan)["power_holm"].item()
    except SenseError as error:
        return [Gap(f"Another plan. {error}")]
    corrected = f" in a dimension, after correction for {plan.modalities}" * (plan.modalities > 1)
    found = f"The test has {percent_told(power)} power{corrected}. {assumptions(effect, plan)}"
    gaps = [Gap("Why this is the effect to expect.")]
    if power < ENOUGH:
        gaps.append(Gap(f"Why a power below {number(ENOUGH)} will do."))
    return [found, *gaps]


def materials(study: Study, design: pd.DataFrame) -> list[str]:
    paragraphs = []
    if asked := background_questions(study.background_questions):
        questions = listing(f"“{question.text}”" for question in asked)
        paragraphs.append(f"To describe the sample, we also ask {questions}")
    return paragraphs
