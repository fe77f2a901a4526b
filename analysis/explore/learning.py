"""Teaching a model from stored studies."""

from collections.abc import Sequence
from contextlib import nullcontext

from analysis.explore.teachers import check_learning, teacher, words_language
from analysis.people.reading import load_responses
from analysis.stats.learning.learn import Learned, learn
from predictor.sense.progress import LastStep, Progress, silent
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit


def learn_from(
    name: str,
    studies: Sequence[Study],
    actor: Actor,
    base: str | None = None,
    simulated: bool = False,
    seed: int = 0,
    progress: Progress = silent,
    last_step: LastStep = nullcontext,
) -> Learned:
    """From the answers of everyone whom the inclusion rule admits."""
    studies = list(dict.fromkeys(studies))
    base = check_learning(name, studies, base, simulated)
    answers = {study.slug: load_responses(study, simulated, progress) for study in studies}
    keys = {study.slug: teacher(study)["key"] for study in studies}
    learned = learn(
        name,
        answers,
        base,
        language=words_language(studies[0]),
        seed=seed,
        keys=keys,
        progress=progress,
        last_step=last_step,
    )
    for study in studies:
        audit(study, actor, "taught a model", name)
    return learned
