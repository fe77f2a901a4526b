from argparse import ArgumentParser
from typing import Any

from predictor.cli.command import SenseCommand
from predictor.cli.source_options import add_list_arguments, sources_from
from predictor.sense.nonces.verdicts import asked_word, recorded, sentence


class Command(SenseCommand):
    help = "Say which filter rejects a nonce word, and because of which real word."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="+", metavar="WORD")
        parser.add_argument(
            "--pool",
            metavar="NAME",
            help="look first at what was decided when this pool was made, giveaways included",
        )
        add_list_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        pool = options["pool"]
        answers = {
            word: pool and recorded(pool, word) for word in map(asked_word, options["words"])
        }
        if unknown := [word for word, answer in answers.items() if not answer]:
            from predictor.sense.nonces.candidates import judge

            verdicts = judge(unknown, sources_from(options), self.progress)
            lead = f"The pool {pool} has no record of it. Checked now, " if pool else ""
            answers |= {each[0]: lead + sentence(*each) for each in verdicts}
        for answer in answers.values():
            self.stdout.write(str(answer))
