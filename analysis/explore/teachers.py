"""Which stored studies may teach a model, which did, and who may know."""

from collections.abc import Sequence

from predictor.sense.errors import SenseError
from predictor.sense.models.card import Card, Teacher, teachers_of
from predictor.sense.models.store import check_pupil, list_models, model_for
from predictor.sense.provenance import language_code
from predictor.sense.words.languages import language_named
from sense_study.survey.language.codes import primary
from sense_study.survey.models import Study
from sense_study.survey.studies.access import Actor


def teacher(study: Study, simulated: bool = False) -> Teacher:
    # A model may be copied to another installation, where the same id is another study.
    key = f"{study.pk}:{study.created_at.timestamp()}"
    return Teacher(name=study.slug, key=key, simulated=simulated)


def words_language(study: Study) -> str:
    return language_code(study.stimuli.provenance)


def check_learning(name: str, studies: Sequence[Study], base: str | None, simulated: bool) -> str:
    """Call before slow work. Returns the model to begin from."""
    languages = {each.slug: language_named(words_language(each)) for each in studies}
    if len({primary(each.code) for each in languages.values()}) > 1:
        which = ", ".join(f"{slug} is {language.name}" for slug, language in languages.items())
        raise SenseError(f"A model learns from words of one language, but {which}.", "study")
    base = model_for(words_language(studies[0]) if studies else "en", base)
    check_pupil(name, base, [teacher(study, simulated) for study in studies])
    for study in studies:
        if study.is_demo and not simulated:
            raise SenseError(
                f"{study.slug} is a demo, whose visitors were told it is not research."
            )
        if not study.participants.people(simulated).usable().exists():
            who = "simulated people" if simulated else "usable answers of real people"
            raise SenseError(f"{study.slug} has no {who} to learn from.")
    return base


def may_know(actor: Actor, card: Card) -> bool:
    """Whether they are on the team of every study that taught this model."""
    own = {teacher(study)["key"] for study in actor.studies().only("slug", "created_at")}
    return actor.owns_all or own.issuperset(each["key"] for each in teachers_of(card))


def pupils_of(study: Study) -> list[str]:
    """The names of the models that have learned from it."""
    key, cards = teacher(study)["key"], list_models()
    return [card["name"] for card in cards if any(t["key"] == key for t in teachers_of(card))]
