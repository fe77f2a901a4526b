from __future__ import annotations

from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings as site
from django.urls import reverse

from predictor.cli.command import SenseCommand
from predictor.sense.models.store import DEFAULT_MODEL
from predictor.sense.pools.store import SHIPPED_POOL, free_pool_name
from predictor.sense.selection.constraints import PRESETS
from predictor.sense.selection.settings import DEFAULTS, Settings
from sense_study.survey.studies.creating import check_new_slug
from sense_study.survey.studies.designing import design_study

if TYPE_CHECKING:
    from predictor.sense.pools.pool import Pool


class Command(SenseCommand):
    help = "Make a draft study, from the shipped pool of scored nonce words or from your own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the new study's name, used in its link")
        parser.add_argument(
            "--preset",
            choices=list(PRESETS),
            default=DEFAULTS.preset,
            help="matched (the default) makes targets and distractors alike in length, "
            "wordlikeness and endings; paper follows the paper's rule",
        )
        parser.add_argument(
            "--model", metavar="NAME", help="rate the words with this model (default: the pool's)"
        )
        source = parser.add_mutually_exclusive_group()
        source.add_argument(
            "--candidates",
            type=Path,
            metavar="F",
            help="your own words, as from generate; they are filtered, rated and kept as a pool",
        )
        source.add_argument(
            "--pool", default=SHIPPED_POOL, metavar="NAME", help="a stored pool (default: shipped)"
        )
        parser.add_argument(
            "--modalities",
            nargs="+",
            default=[],
            metavar="NAME",
            help="separated by commas or spaces (default: all of the model's)",
        )
        for name, meaning in {
            "questions": "questions per modality",
            "targets": "targets per question",
            "distractors": "distractors per question",
            "seed": "another number gives other words",
        }.items():
            parser.add_argument(
                f"--{name}",
                type=int,
                default=getattr(DEFAULTS, name),
                metavar="N",
                help=f"{meaning} (default: %(default)s)",
            )
        parser.add_argument(
            "--per-participant",
            type=int,
            metavar="N",
            help="how many of a modality's questions one person answers (default: 2)",
        )

    def handle(self, slug: str, **options: Any) -> None:
        check_new_slug(slug)
        options["modalities"] = [
            name.strip() for part in options["modalities"] for name in part.split(",") if name
        ]
        if options["per_participant"] is None:
            options["per_participant"] = min(DEFAULTS.per_participant, options["questions"])
        settings = Settings(**{field.name: options[field.name] for field in fields(Settings)})
        pool = self._pool(slug, settings, options["pool"], options["candidates"], options["model"])
        study = design_study(slug, pool, settings, progress=self.progress)
        self.stdout.write(
            f"Made the draft {slug}, with {study.stimuli.questions.count()} questions. Review its "
            f"words at {site.SENSE_BASE_URL}{reverse('stimuli:review', args=[slug])}"
        )

    def _pool(
        self, slug: str, settings: Settings, name: str, file: Path | None, model_name: str | None
    ) -> Pool:
        """The stored pool or, for other words or another model, a new one named after the study."""
        from predictor.sense.pools.pool import load_pool

        stored = None if file else load_pool(name)
        if stored and model_name in (None, stored.provenance["model"]):
            return stored

        from predictor.sense.models.model import load_model
        from predictor.sense.nonces.candidates import Sources, find_candidates
        from predictor.sense.pools.building import build_pool, candidates_of

        model = load_model(model_name or DEFAULT_MODEL)
        settings.within(model.dimensions)  # a misspelt modality should not cost a wait
        if stored:
            candidates = candidates_of(stored)
        else:
            candidates = find_candidates(Sources(candidates=file), self.progress)
        pool = build_pool(candidates, model, self.progress).save(free_pool_name(slug))
        self.note(f"Rated {len(pool.table):,} words. To use them again, give --pool {pool.name}.")
        return pool
