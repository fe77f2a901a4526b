from typing import Any

from predictor.cli.arguments import OUT, switch, value
from predictor.cli.command import SenseCommand
from predictor.cli.norms_options import NORMS, norms_layout
from predictor.sense.phonesthemes.search import Search


class Command(SenseCommand):
    help = (
        "Rank word beginnings and endings by their link to each modality of a set of norms. "
        "Writes CSV. To test a candidate on people, give it to design_forms."
    )
    uses_database = False
    arguments = [
        *NORMS,
        value("--language", "of the norms' words, by its code (default: en)", "", metavar="L"),
        switch("--phonemes", "use the words' sounds in place of their spelling"),
        value(
            "--min-words", "test only forms that this many unrelated words have", Search.min_words
        ),
        value("--fdr", "the false discovery rate", Search.fdr),
        switch("--all", "list every test, not only the discoveries"),
        OUT,
    ]

    def handle(self, *args: Any, **options: Any) -> None:
        from predictor.sense.files.safe_csv import write_table
        from predictor.sense.norms import load_norms
        from predictor.sense.phonesthemes.proposal import discoveries_note, propose_phonesthemes

        search = Search(
            options["phonemes"],
            options["min_words"],
            options["fdr"],
            options["all"],
            options["language"],
        )
        search.check_norms(bool(options["norms"]))
        norms = load_norms(options["norms"], **norms_layout(options))
        table = propose_phonesthemes(norms, search, self.progress)
        with self.output(options["out"]) as out:
            write_table(out, table)
        self.note(discoveries_note(table, search))
