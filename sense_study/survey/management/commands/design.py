from typing import Any

from predictor.cli.arguments import file, value, values
from predictor.cli.command import SenseCommand
from predictor.cli.file_options import list_options, word_files
from predictor.cli.norms_options import column_names
from predictor.cli.source_options import LANGUAGE
from predictor.sense.composing.asking import checked_asks, split_asks
from predictor.sense.modalities import modality_named
from predictor.sense.pools.store import PAPER_POOL, SHIPPED_POOL
from predictor.sense.pools.wanted import wanted_pool
from predictor.sense.selection.constraints import PRESETS
from predictor.sense.selection.settings import DEFAULTS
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
    help = "Make a draft study, from a language's usual pool of nonce words or from your own."
    arguments = [
        NEW_STUDY,
        LANGUAGE,
        value(
            "--preset",
            "matched makes targets and distractors alike in length, wordlikeness and endings; "
            "paper follows the paper's rule",
            DEFAULTS.preset,
            choices=list(PRESETS),
        ),
        value(
            "--model", "rate the words with this model (default: the pool's or the language's)", ""
        ),
        file("--candidates", "your own words, to be filtered, rated and kept as a pool"),
        *list_options(),
        value(
            "--pool",
            f"a stored pool (default: {SHIPPED_POOL}, or {PAPER_POOL} under paper; in "
            "another language, one that is made on first use and kept)",
            "",
        ),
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
        from predictor.sense.pools.providing import pool_for
        from sense_study.survey.studies.designing import design_study, words_of_studies

        check_new_slug(slug)
        options |= word_files(options)
        named = ("language", "model", "pool", "candidates", "preset")
        wanted = wanted_pool(**{name: options[name] for name in named})
        names = column_names(",".join(options["modalities"] or ()))
        chosen = shape_given(DEFAULTS, options)
        chosen.update(preset=options["preset"], modalities=names)
        # A mistake in the settings should not cost a wait.
        settings = sized(wanted.dimensions, people, **chosen)
        or_fewer = options["questions"] is None
        asks = {
            modality_named(name, settings.modalities, "The study"): prompt
            for name, prompt in checked_asks(split_asks(options["ask"] or ())).items()
        }
        excluded = words_of_studies(options["exclude_study"] or (), COMMAND_LINE)
        pool = pool_for(wanted, slug, self.progress)
        if not wanted.is_stored:
            again = "The next design in its language will use it"
            again = again if "usual" in pool.provenance else f"Use it again with --pool {pool.name}"
            self.note(f"Made the pool {pool.name}, of {len(pool.table):,} rated words. {again}.")
        study = design_study(
            slug, COMMAND_LINE, pool, settings, self.progress, excluded, people, or_fewer, asks
        )
        self.stdout.write(made(study))
