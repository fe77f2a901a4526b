"""What some files would add to a study, and adding it."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from django.db import transaction

from analysis.formats.importing.newcomers import as_person, newcomers
from analysis.formats.qualtrics.response_file import Found, Response
from analysis.people.storing import store_people
from analysis.stats.wording import counted
from predictor.sense.errors import SenseError
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.provenance import StimuliRecord
from predictor.stimuli import design_table, store_ngram_ratings, store_stimuli
from sense_study.survey.models import Participant, Study
from sense_study.survey.running.places import recount
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.backstage import hide, moving_people, moving_studies, reveal
from sense_study.survey.studies.creating import create_study


@dataclass
class Import:
    """What the files hold and would add. Nothing changes until `carry_out`."""

    slug: str
    study: Study | None
    design: pd.DataFrame
    provenance: StimuliRecord
    per_modality: int
    ngram_ratings: pd.DataFrame | None = None
    found: Found | None = None
    new: list[Response] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def facts(self) -> dict[str, str]:
        facts = {
            "Design": f"{counted(self.design['question'].nunique(), 'question')} on "
            f"{counted(self.design['modality'].nunique(), 'modality', 'modalities')}, "
            f"with {counted(len(self.design), 'word')}"
        }
        if self.ngram_ratings is not None:
            facts["N-gram ratings"] = counted(len(self.ngram_ratings), "n-gram")
        return facts | (self._people(self.found) if self.found else {})

    def _people(self, found: Found) -> dict[str, str]:
        facts = {"Rows of responses": f"{found.rows:,}"}
        for kind, name in ("imported", "New people"), ("simulated", "New simulated people"):
            done = [new.fields["finished"] for new in self.new if new.fields["kind"] == kind]
            if done or kind == "imported":
                facts[name] = f"{len(done):,}" + f", of whom {sum(done):,} finished" * bool(done)
        if repeats := len(found.responses) - len(self.new):
            facts["Here already"] = f"{repeats:,}"
        left_out = (f"{count:,} {reason}" for reason, count in found.left_out.items())
        return facts | {"Left out": ", ".join(left_out) or "none"}

    @property
    def adds_anything(self) -> bool:
        if self.study is None or self.new:
            return True
        return self.ngram_ratings is not None and not self.study.stimuli.ngram_ratings.exists()

    def carry_out(
        self, actor: Actor, progress: Progress = silent, last_step: LastStep = transaction.atomic
    ) -> Study:
        """Store it all, or nothing."""
        if self.study:
            return self._fill(self.study, actor, progress, last_step)
        with moving_studies():
            with transaction.atomic():
                stimuli = store_stimuli(self.design, self.ngram_ratings, self.provenance)
                share = self.per_modality
                study = create_study(self.slug, stimuli, actor, questions_per_participant=share)
                hide(study)
            return self._fill(study, actor, progress, last_step)

    def _fill(self, study: Study, actor: Actor, progress: Progress, last_step: LastStep) -> Study:
        with moving_people(study):
            if self.found:  # another import may have run since
                self.new = newcomers(study, self.new, self.found.file)
            questions = list(study.stimuli.questions.values_list("pk", flat=True))
            people = [as_person(study, response, questions) for response in self.new]
            real = any(person.kind == Participant.Kind.IMPORTED for person, _ in people)
            admit = store_people(study, people, len(people), progress)
            with last_step():
                study.lock()
                if self.study is None:
                    reveal(study, self.slug, actor)
                stored = design_table(study.stimuli)
                if study.slug != self.slug or not same_design(self.design, stored):
                    raise SenseError("The study changed during the import. Run it again.")
                admit()
                if self.found and people:
                    self._record(study, actor, self.found, real)
                if self.ngram_ratings is not None and not study.stimuli.ngram_ratings.exists():
                    store_ngram_ratings(study.stimuli, self.ngram_ratings)
                    audit(study, actor, "imported n-gram ratings")
        return study

    def _record(self, study: Study, actor: Actor, found: Found, real: bool) -> None:
        summary = " ".join(f"{name}: {fact}." for name, fact in self._people(found).items())
        if real:
            recount(study)
            study.state = study.state if study.frozen else Study.State.CLOSED
            study.imports.append(summary)
            study.save(update_fields=["state", "imports"])
        audit(study, actor, "imported responses" if real else "imported a simulation", summary)


def same_design(one: pd.DataFrame, other: pd.DataFrame) -> bool:
    text = ["question", "modality", "word", "role"]
    return one[text].to_numpy().tolist() == other[text].to_numpy().tolist() and close(
        one["rating"], other["rating"]
    )


def close(one: pd.Series | pd.DataFrame, other: pd.Series | pd.DataFrame) -> bool:
    """A spreadsheet rounds what it saves."""
    return np.allclose(one.to_numpy(float), other.to_numpy(float), rtol=0, atol=1e-6)
