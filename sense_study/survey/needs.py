"""Which models and pools the studies still need."""

from typing import Any

from django.dispatch import receiver

from predictor.deleting import who_needs
from predictor.sense.files.store import Store
from predictor.sense.models.store import MODELS
from sense_study.survey.models import Study


@receiver(who_needs)
def drafts(store: Store[Any], name: str, **signal: Any) -> list[str]:
    """A veto draws on a draft's pool and model. Once a study opens, it holds all that it needs."""
    recorded = f"stimuli__provenance__pool__{'model' if store is MODELS else 'name'}"
    found = Study.objects.filter(state=Study.State.DRAFT, **{recorded: name}).order_by("slug")
    return [f"the draft study {study.slug}" for study in found]
