"""Studies and people for the survey's tests, and what is stored of them."""

from django.apps import apps

from harness.studies import make_design, make_study

PROLIFIC_ID = "5f3c1a2b4d6e7f8091a2b3c4"


def small_study(modalities=2, **fields):
    """Two pages per modality."""
    names = ("auditory", "visual", "haptic", "head")[:modalities]
    return make_study(design=make_design(names), **fields)


def stored(participant):
    """The words chosen on each answered page."""
    trials = participant.trials.exclude(picks=None).exclude(question=None).order_by("position")
    return [
        {option.word for option in trial.question.options.all() if trial.picks >> option.index & 1}
        for trial in trials
    ]


def everything_stored():
    return repr([list(model._base_manager.values()) for model in apps.get_models()])
