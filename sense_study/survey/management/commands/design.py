from collections.abc import Sequence
from typing import Any

from predictor.cli.arguments import file, value, values
from predictor.cli.command import SenseCommand
from predictor.cli.norms_options import column_names
from predictor.sense.composing.asking import checked_asks, split_asks
from predictor.sense.errors import SenseError
from predictor.sense.modalities import modality_named
from predictor.sense.pools.store import PAPER_POOL, SHIPPED_POOL, usual_pool
from predictor.sense.selection.constraints import PRESETS
from predictor.sense.selection.settings import DEFAULTS, Settings
from predictor.sense.selection.size import PEOPLE, sized
from sense_study.survey.management.designing import (
    NEW_STUDY,
    ask_argument,
    made,
    shape_arguments,
    shape_given,
)
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.creating import check_new_slug


class Command(SenseCommand):
    help = "Make a draft study, from the shipped pool of scored nonce words or from your own."
    arguments = [
        NEW_STUDY,
        value(
            "--preset",
            "matched makes targets and distractors alike in length, wordlikeness and endings; "
            "paper follows the paper's rule",
            DEFAULTS.preset,
            choices=list(PRESETS),
        ),
        value("--model", "rate the words with this model (default: the pool's)"),
        file("--candidates", "your own words, to be filtered, rated and kept as a pool"),
        value("--pool", f"a stored pool (default: {SHIPPED_POOL}; {PAPER_POOL} under paper)"),
        values("--modalities", "separated by commas or spaces (default: all of the model's)"),
        value(
            "--exclude-study",
            "leave out this study's words and their near twins; can be repeated",
            action="append",
            metavar="SLUG",
        ),
        ask_argument("the question for a modality, in place of the usual one; can be repeated"),
        value("--people", "how many will take part, which sets the number of questions", PEOPLE),
        *shape_arguments(DEFAULTS, questions="the fewest that give 80%% power; 4 under paper"),
    ]

    def handle(self, slug: str, people: int, **options: Any) -> None:
        from sense_study.survey.studies.designing import design_study, pool_for, words_of_studies

        check_new_slug(slug)
        if options["pool"] and options["candidates"]:
            raise SenseError("Give either --pool or --candidates, not both.")
        names = column_names(",".join(options["modalities"] or ()))
        chosen = shape_given(DEFAULTS, options)
        chosen.update(preset=options["preset"], modalities=names)

        written = checked_asks(split_asks(options["ask"] or ()))

        def asks_of(settings: Settings, dimensions: Sequence[str]) -> dict[str, str]:
            asked = settings.modalities or dimensions
            return {modality_named(name, asked, "The study"): written[name] for name in written}

        def settings_for(dimensions: Sequence[str]) -> Settings:
            settings = sized(dimensions, people, **chosen)
            asks_of(settings, dimensions)
            return settings

        excluded = words_of_studies(options["exclude_study"] or (), COMMAND_LINE)
        name = options["pool"] or usual_pool(options["preset"], options["model"])
        sources = name, options["candidates"], options["model"]
        pool = pool_for(slug, settings_for, *sources, self.progress)
        if pool.name != name:
            self.note(f"Rated {len(pool.table):,} words. Use them again with --pool {pool.name}.")
        settings, or_fewer = settings_for(pool.dimensions), options["questions"] is None
        asks = asks_of(settings, pool.dimensions)
        study = design_study(
            slug, COMMAND_LINE, pool, settings, self.progress, excluded, people, or_fewer, asks
        )
        self.stdout.write(made(study))
