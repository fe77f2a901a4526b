"""What some files would add to a study, and adding it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from django.db import transaction

from analysis.formats.found import Found, Response
from analysis.formats.importing.newcomers import as_person, newcomers
from analysis.people.storing import store_people
from predictor.media.stored import attach_media
from predictor.sense.errors import SenseError
from predictor.sense.media.checking import Checked, checked_media
from predictor.sense.media.kinds import wanted_in
from predictor.sense.media.sources import Source
from predictor.sense.progress import LastStep, Progress, silent
from predictor.sense.provenance import StimuliRecord
from predictor.sense.questions.design import picks_in, task_of, variables_in
from predictor.sense.wording import counted, listed
from predictor.stimuli import design_table, store_ngram_ratings
from sense_study.survey.language.codes import name_of
from sense_study.survey.models import Participant, Study
from sense_study.survey.running.places import recount
from sense_study.survey.studies.access import Actor
from sense_study.survey.studies.audit import audit
from sense_study.survey.studies.backstage import (
    hide,
    moving_people,
    moving_studies,
    reveal,
    store_in_turns,
)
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
    media: Source | None = None
    media_found: str = ""
    settings: dict[str, object] = field(default_factory=dict)
    """For a new study."""
    language: str = ""
    """The participants', if anything says."""
    prompts_in: list[str] = field(default_factory=lambda: ["en"])
    """The languages whose usual prompts are to be translated."""

    @cached_property
    def pages(self) -> int:
        """How many questions one person answers."""
        offered = self.design.groupby("modality")["question"].nunique()
        return int(offered.clip(upper=self.per_modality).sum())

    def facts(self) -> dict[str, str]:
        design, task = self.design, task_of(self.design)
        facts = {
            "Task": " ".join([task.name, " to ".join(map(str, task.settings.values()))]).strip(),
            "Design": f"{counted(design['question'].nunique(), 'question')} with "
            f"{counted(design['word'].nunique(), 'item')}",
            "Dimensions": listed(design["modality"].unique().tolist(), 12),
        }
        if self.study is None:
            facts["Language"] = name_of(self.language or "en")
        if self.study is None and (variables := variables_in(design)):
            facts["Variables"] = listed(variables, 30)
        if self.study is None and not self.found:
            facts["Each person answers"] = counted(self.pages, "question")
        if self.ngram_ratings is not None:
            facts["N-gram ratings"] = counted(len(self.ngram_ratings), "n-gram")
        if self.media_found:
            facts["Sounds and pictures"] = self.media_found
        return facts | (self._people(self.found) if self.found else {})

    def _people(self, found: Found) -> dict[str, str]:
        facts = {"Rows of responses": f"{found.reading.total:,}"}
        for kind, name in ("imported", "New people"), ("simulated", "New simulated people"):
            done = [new.fields["finished"] for new in self.new if new.fields["kind"] == kind]
            if done or kind == "imported":
                facts[name] = f"{len(done):,}" + f", of whom {sum(done):,} finished" * bool(done)
        if repeats := len(found.responses) - len(self.new):
            facts["Here already"] = f"{repeats:,}"
        left_out = (f"{count:,} {reason}" for reason, count in found.reading.left_out.items())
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
        with self._checked_media(progress) as media, moving_studies():
            progress("Storing the questions", 0, 0)
            stimuli = store_in_turns(self.design, self.ngram_ratings, self.provenance)
            with transaction.atomic():
                settings = self.settings | {"questions_per_participant": self.per_modality}
                attach_media(stimuli, media)
                settings |= {"language": self.language}
                study = create_study(self.slug, stimuli, actor, self.prompts_in, **settings)
                hide(study)
            return self._fill(study, actor, progress, last_step)

    def try_out(self, progress: Progress) -> None:
        """Check what `carry_out` alone would: the sounds and pictures."""
        with self._checked_media(progress):
            pass

    @contextmanager
    def _checked_media(self, progress: Progress) -> Iterator[Checked]:
        """Some may be missing: a draft can get them later, and an analysis needs none."""
        wanted = wanted_in(self.design) if self.study is None else []
        with checked_media(self.media, wanted, progress, partial=True) as media:
            if wanted and (self.media or not self.found):
                self.media_found = f"{len(media.files):,} of {len(wanted):,}"
                self.notes += media.notes()
            yield media

    def _fill(self, study: Study, actor: Actor, progress: Progress, last_step: LastStep) -> Study:
        may_change = self.study is not None and not study.frozen
        with moving_people(study):
            if self.found:  # another import may have run since
                self.new = newcomers(study, self.new, self.found.reading.file)
            questions = list(study.stimuli.questions.values_list("pk", flat=True))
            people = [as_person(study, response, questions) for response in self.new]
            real = any(person.kind == Participant.Kind.IMPORTED for person, _ in people)
            admit = store_people(study, people, len(people), progress)
            with last_step():
                study.lock()
                if self.study is None:
                    reveal(study, self.slug, actor)
                changed = may_change and not same_design(self.design, design_table(study.stimuli))
                if study.slug != self.slug or changed:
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
    text = ["question", "modality", "word", "role", "cue"]
    cells = [each.reindex(columns=text, fill_value="").to_numpy().tolist() for each in (one, other)]
    asked = task_of(one) == task_of(other) and picks_in(one).tolist() == picks_in(other).tolist()
    return cells[0] == cells[1] and asked and close(one["rating"], other["rating"])


def close(one: pd.Series | pd.DataFrame, other: pd.Series | pd.DataFrame) -> bool:
    """A spreadsheet rounds what it saves."""
    return np.allclose(
        one.to_numpy(float), other.to_numpy(float), rtol=0, atol=1e-6, equal_nan=True
    )
