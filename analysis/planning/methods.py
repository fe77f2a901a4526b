"""The preregistration's paragraphs on how the study will be run and analysed."""

import pandas as pd

from analysis.planning.power import planned_effect
from analysis.report.methods import FITS, exclusion_rules
from analysis.report.pool_record import limits_of, rater, words_language
from analysis.report.procedure import demand, pages_language
from analysis.stats.effects import model_told
from analysis.stats.effects.terms import goes_with_cue, variable
from analysis.stats.power.plan import Plan, tests_in
from analysis.stats.power.simulation import power_table
from analysis.stats.power.summary import assumptions
from analysis.stats.wording import span
from predictor.media.presenting import has_pictures, has_sound
from predictor.sense.errors import SenseError
from predictor.sense.modalities import label
from predictor.sense.questions.design import task_of, units_in
from predictor.sense.selection.size import ENOUGH, percent_told
from predictor.sense.wording import counted, listing
from sense_study.survey.models import Study

_PROMPTS_QUOTED = 12


class Gap(str):
    """What only the researcher can say."""

    def __new__(cls, text: str) -> "Gap":
        return super().__new__(cls, f"[TO WRITE: {text}]")


def measure(design: pd.DataFrame) -> list[str]:
    cued = " A cue is presented above them." * ("cue" in design)
    asked = design.drop_duplicates(["modality", "prompt"])
    prompts = [
        f"{label(row.modality)}: “{row.prompt}”" for row in asked.head(_PROMPTS_QUOTED).itertuples()
    ]
    if more := len(asked) - len(prompts):
        prompts.append(f"And {counted(more, 'more prompt')}.")
    return [
        f"Each question asks people to {demand(design, 'item')}.{cued} The dependent variable is "
        f"the answer about each item. {task_of(design).scoring}",
        "\n".join(prompts),
    ]


def conditions(study: Study, design: pd.DataFrame, model: list[str]) -> list[str]:
    dimensions = design.groupby("modality", sort=False)
    offered, several = dimensions["question"].nunique(), dimensions.ngroups > 1
    pages = offered.clip(upper=study.questions_per_participant)
    whose = "each dimension’s" if several else "the"
    cues = design.get("cue", pd.Series()).replace("", None).nunique()
    items = counted(design["word"].nunique(), "item")
    if cues:
        items += f" and {counted(cues, 'cue')}"
    sentences = [
        "Participants are not assigned to conditions.",
        f"The study has {items} in "
        f"{counted(offered.sum(), 'question')}{f' on {len(offered)} dimensions' * several}.",
    ]
    media = {"recordings": has_sound(study.stimuli), "pictures": has_pictures(study.stimuli)}
    if kinds := [kind for kind, there in media.items() if there]:
        spelling = "with" if study.stimuli.show_spelling else "without"
        sentences.append(f"It presents {listing(kinds)}, {spelling} the spelling.")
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
    predictors = [_values(design, name) for name in model]
    if "form" in tests_in(design, study.predictors):
        pairs = design[["form", "modality"]].drop_duplicates().to_numpy()
        forms = listing(f"{form} under {label(dimension).lower()}" for form, dimension in pairs)
        predictors = [f"Targets have the form, and distractors do not. The forms are {forms}."]
    sentences.append(pages_language(study, "are"))
    if pool := study.stimuli.provenance.get("pool"):
        if "rating" in model:
            predictors.append(rater(pool))
        predictors.append(" ".join([words_language(pool), *limits_of(pool)]))
    return [" ".join(sentences), *predictors]


def _values(design: pd.DataFrame, name: str) -> str:
    values, called = variable(design, name).values, f"The predictor “{name}”"
    lacking = design.loc[values.isna(), "word"].nunique()
    left_out = f" The model leaves out the {counted(lacking, 'item')} without it." * bool(lacking)
    if values.dtype.kind == "f":
        return f"{called} runs from {values.min():.3g} to {values.max():.3g}.{left_out}"
    column, noun = ("cue", "cue") if goes_with_cue(design, values) else ("word", "item")
    counts = design[column].groupby(values).nunique()
    levels = (f"“{level}” ({counted(count, noun)})" for level, count in counts.items())
    return f"{called} has the levels {listing(levels)}.{left_out}"


def analyses(study: Study, design: pd.DataFrame, model: list[str]) -> list[str]:
    if not model:
        return [
            "There is no confirmatory test. We will report each item’s score with its 95% "
            "interval, and the split-half reliability of the scores. Any test will be marked as "
            "exploratory."
        ]
    tests = design.groupby(tests_in(design, study.predictors)).ngroups
    adjusted = "adjusted " if tests > 1 else ""
    model_is = model_told(design, model, "will", study.quota or 0)
    if tests > design["modality"].nunique():
        model_is += f" Each form counts as a dimension here, which makes {tests} tests."
    return [
        model_is,
        f"Tests are two-sided. We will claim an effect where its {adjusted}p is below .05. {FITS} "
        "Every other analysis will be marked as exploratory.",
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
    return paragraphs + _power(study, design, people) if model else paragraphs


def _power(study: Study, design: pd.DataFrame, people: int) -> list[str]:
    effect = planned_effect(study)
    plan = Plan.of(design, study.questions_per_participant, [people], study.predictors)
    try:
        power = power_table(effect, plan)["power_holm"].item()
    except SenseError as error:
        return [Gap(f"Another plan. {error}")]
    corrected = f", after correction for {plan.modalities} tests" * (plan.modalities > 1)
    found = f"Power is {percent_told(power)}{corrected}. {assumptions(effect, plan)}"
    gaps = [Gap("Why this is the effect to expect.")]
    if power < ENOUGH:
        gaps.append(Gap(f"Why a power below {percent_told(ENOUGH)} will do."))
    return [found, *gaps]
