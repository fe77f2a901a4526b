from typing import Any

from predictor.cli.arguments import file, switch, value
from predictor.cli.command import SenseCommand
from predictor.cli.file_options import word_files
from predictor.cli.norms_options import LAYOUT, norms_layout
from predictor.cli.source_options import GENERATOR, MODEL_DEFAULT, sources_from
from predictor.sense.models.store import model_for, require_rating
from predictor.sense.pools.store import POOLS
from predictor.sense.pools.wanted import pool_language


class Command(SenseCommand):
    help = "Generate, filter and rate nonce words, and store them as a pool to design studies from."
    uses_database = False
    arguments = [
        value("name", "the new pool's name"),
        *GENERATOR,
        file("--candidates", "filter and rate these nonce words instead of generating any"),
        value("--words-from", "rate this stored pool's words instead", metavar="POOL"),
        value("--model", f"the model that rates them {MODEL_DEFAULT}"),
        file("--norms", "also mark a giveaway when people rate the real word inside it high here"),
        *LAYOUT,
        switch(
            "--exhaustive", "rate every candidate, not only those that a screen finds promising"
        ),
        switch("--portable", "rate the n-grams too, so that designing needs no encoder"),
        value(
            "--paper-extract",
            "instead, keep just what the paper's rule needs of this stored pool, made portable",
            metavar="POOL",
        ),
        file("--out", "also write the rated words as CSV"),
    ]

    def handle(self, *args: Any, **options: Any) -> None:
        from predictor.sense.files.safe_csv import write_table
        from predictor.sense.models.model import load_model
        from predictor.sense.nonces.verdicts import funnel_lines
        from predictor.sense.norms import load_norms
        from predictor.sense.pools.building import build_pool
        from predictor.sense.pools.pool import load_pool
        from predictor.sense.pools.reusing import portable, words_for
        from predictor.sense.pools.screening import BUDGET
        from predictor.sense.selection.extract import paper_extract

        POOLS.check_name(options["name"])
        stored = options["paper_extract"] or options["words_from"]
        language = pool_language(stored, options["language"])
        if options["paper_extract"]:
            pool = paper_extract(load_pool(options["paper_extract"]))
        else:
            model = load_model(model_for(language or "en", options["model"]))
            require_rating(model.name)
            given = word_files(options).get("norms")
            layout = norms_layout(options | {"sheet": given and given.sheet})
            norms = given and load_norms(given.path, **layout)
            candidates = words_for(options["words_from"], sources_from(options), self.progress)
            budget = None if options["exhaustive"] else BUDGET
            pool = build_pool(candidates, model, self.progress, budget=budget, norms=norms)
        if options["portable"] or options["paper_extract"]:
            pool = portable(pool, self.progress)
        pool = pool.save(options["name"])
        self.note("\n".join(pool.provenance.get("barren", []) + funnel_lines(pool.provenance)))
        self.note(f"Stored {len(pool.table):,} rated words in {POOLS.folder(pool.name)}.")
        if marked := pool.provenance["giveaways_any"]:
            self.note(f"{marked:,} of them are a giveaway for some modality.")
        if options["out"]:
            with self.output(options["out"]) as out:
                write_table(out, pool.listing())
