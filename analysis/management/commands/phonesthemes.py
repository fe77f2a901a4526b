from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from predictor.cli.command import SenseCommand
from predictor.cli.norms_options import add_norms_arguments, norms_layout
from predictor.sense.phonesthemes.search import Search


class Command(SenseCommand):
    help = (
        "Rank word beginnings and endings by their link to each modality of a set of norms. "
        "Writes CSV. To test a candidate on people, give it to design_forms."
    )
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_norms_arguments(parser)
        parser.add_argument(
            "--phonemes", action="store_true", help="use English sounds in place of spelling"
        )
        parser.add_argument(
            "--min-words",
            type=int,
            default=Search.min_words,
            metavar="N",
            help="test a form only if this many unrelated words have it (default: %(default)s)",
        )
        parser.add_argument(
            "--fdr",
            type=float,
            default=Search.fdr,
            metavar="Q",
            help="the false discovery rate (default: %(default)s)",
        )
        parser.add_argument(
            "--all", action="store_true", help="list every test, not only the discoveries"
        )
        parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        from predictor.sense.files.tables import write_table
        from predictor.sense.norms import load_norms
        from predictor.sense.phonesthemes.proposal import discoveries_note, propose_phonesthemes

        search = Search(options["phonemes"], options["min_words"], options["fdr"], options["all"])
        norms = load_norms(options["norms"], **norms_layout(options))
        table = propose_phonesthemes(norms, search, self.progress)
        with self.output(options["out"]) as out:
            write_table(out, table, endings=True)
        self.note("\n".join([*norms.notes, discoveries_note(table, search)]))
