from typing import Any

from predictor.cli.arguments import value, values
from predictor.cli.command import SenseCommand
from predictor.cli.source_options import LISTS, sources_from
from predictor.sense.nonces.verdicts import asked_word, sentence
from predictor.sense.pools.store import recorded
from predictor.sense.pools.wanted import pool_language
from predictor.sense.words.languages import language_named


class Command(SenseCommand):
    help = "Say which filter rejects a nonce word, and because of which real word."
    uses_database = False
    arguments = [
        values("words", "a nonce word", metavar="WORD"),
        value("--pool", "look first at what was decided for this pool, giveaways included"),
        *LISTS,
    ]

    def handle(self, *args: Any, **options: Any) -> None:
        pool = options["pool"]
        options["language"] = pool_language(pool, options["language"])
        language = language_named(options["language"])
        answers = {
            word: pool and recorded(pool, word) for word in map(asked_word, options["words"])
        }
        if unknown := [word for word, answer in answers.items() if not answer]:
            from predictor.sense.nonces.candidates import judge

            verdicts = judge(unknown, sources_from(options), self.progress)
            lead = f"The pool {pool} has no record of it. Checked now, " if pool else ""
            answers |= {each[0]: lead + sentence(*each, language.unchecked) for each in verdicts}
        for answer in answers.values():
            self.stdout.write(str(answer))
        if language.unchecked:
            self.note(language.unchecked_note)
