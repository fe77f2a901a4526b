from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from predictor.cli.command import SenseCommand
from predictor.cli.source_options import add_generator_arguments, sources_from
from predictor.sense.models.store import DEFAULT_MODEL
from predictor.sense.pools.store import new_pool_folder


class Command(SenseCommand):
    help = "Generate, filter and rate nonce words, and store them as a pool to design studies from."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the new pool's name")
        add_generator_arguments(parser)
        parser.add_argument(
            "--candidates",
            type=Path,
            metavar="FILE",
            help="filter and rate these nonce words instead of generating any",
        )
        parser.add_argument(
            "--model",
            default=DEFAULT_MODEL,
            metavar="NAME",
            help=f"the model that rates them (default: {DEFAULT_MODEL})",
        )
        parser.add_argument(
            "--norms",
            type=Path,
            metavar="FILE",
            help="also mark a giveaway when people rate the real word inside it high here",
        )
        parser.add_argument(
            "--exhaustive",
            action="store_true",
            help="rate every candidate, not only those that the screen finds promising",
        )
        parser.add_argument(
            "--portable",
            action="store_true",
            help="rate the words' n-grams too, so that designing from the pool needs no encoder",
        )
        parser.add_argument(
            "--out", type=Path, metavar="FILE", help="also write the rated words as CSV"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from predictor.sense.files.tables import write_table
        from predictor.sense.models.model import load_model
        from predictor.sense.nonces.candidates import find_candidates
        from predictor.sense.nonces.verdicts import funnel_lines
        from predictor.sense.norms import load_norms
        from predictor.sense.pools.building import build_pool, portable
        from predictor.sense.pools.screening import BUDGET

        place = new_pool_folder(options["name"])
        model = load_model(options["model"])
        norms = options["norms"] and load_norms(options["norms"])
        candidates = find_candidates(sources_from(options), self.progress)
        budget = None if options["exhaustive"] else BUDGET
        pool = build_pool(candidates, model, self.progress, budget=budget, norms=norms)
        if options["portable"]:
            pool = portable(pool, self.progress)
        pool = pool.save(options["name"])
        self.note("\n".join(pool.provenance.get("barren", []) + funnel_lines(pool.provenance)))
        self.note(
            f"Stored {len(pool.table):,} rated words in {place}.\n"
            f"{pool.provenance['giveaways_any']:,} of them are a giveaway for some modality."
        )
        if options["out"]:
            with self.output(options["out"]) as out:
                write_table(out, pool.listing())
