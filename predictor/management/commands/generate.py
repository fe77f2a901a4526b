from typing import Any

from predictor.cli.arguments import file, switch
from predictor.cli.command import SenseCommand
from predictor.cli.source_options import GENERATOR, sources_from


class Command(SenseCommand):
    help = "Generate nonce words by Wuggy's classic method and filter them. Writes word,seed_word."
    uses_database = False
    arguments = [
        *GENERATOR,
        switch(
            "--no-filter", "keep even offensive candidates; a pool or study filters them anyway"
        ),
        file("--out", "- is standard output", required=True),
        file("--rejected", "also write word,filter,evidence for rejected words and barren seeds"),
    ]

    def handle(self, *args: Any, **options: Any) -> None:
        from predictor.sense.files.safe_csv import write_rows, write_table
        from predictor.sense.nonces.candidates import find_candidates
        from predictor.sense.nonces.verdicts import funnel_lines

        filtered = not options["no_filter"]
        with self.output(options["out"]) as out:
            found = find_candidates(sources_from(options), self.progress, filtered=filtered)
            write_table(out, found.table)
        if options["rejected"]:
            with self.output(options["rejected"]) as out:
                write_table(out, found.rejected.reset_index())
                write_rows(out, ((seed, "barren seed", why) for seed, why in found.barren.items()))
        unfiltered = ["Unfiltered: the list may hold real and offensive words."]
        summary = funnel_lines(found.provenance) if filtered else unfiltered
        self.note("\n".join(found.provenance["barren"] + summary))
