from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from predictor.cli.command import SenseCommand
from predictor.cli.source_options import add_generator_arguments, sources_from


class Command(SenseCommand):
    help = "Generate nonce words by Wuggy's classic method and filter them. Writes word,seed_word."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_generator_arguments(parser)
        parser.add_argument(
            "--no-filter",
            action="store_true",
            help="keep every candidate, offensive ones too; a pool or study filters them anyway",
        )
        parser.add_argument(
            "--out", type=Path, required=True, metavar="FILE", help="- is standard output"
        )
        parser.add_argument(
            "--rejected",
            type=Path,
            metavar="FILE",
            help="also write word,filter,evidence for each rejected word and each barren seed",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from predictor.sense.files.tables import write_rows, write_table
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
