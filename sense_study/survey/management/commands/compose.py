from typing import Any

from predictor.cli.arguments import MEDIA, file, flag, switch, value, values
from predictor.cli.command import SenseCommand
from predictor.cli.file_options import layout_options, table_files
from predictor.sense.composing.asking import split_asks, split_labels
from predictor.sense.composing.plan import SHAPE
from predictor.sense.errors import SenseError
from predictor.sense.questions import TASKS
from sense_study.survey.management.designing import LABELS, NEW_STUDY, ask_argument, made
from sense_study.survey.studies.access import COMMAND_LINE


class Command(SenseCommand):
    help = "Make a draft study from your own items, dealt evenly into questions. It needs no model."
    arguments = [
        NEW_STUDY,
        file("--items", "a list, or a table with item, optional sound and picture, and variables"),
        values("--column", "which column is the item, sound or picture", metavar="ROLE=NAME"),
        *layout_options(),
        value("--pool", "draw made-up words from this pool at random, in place of --items"),
        value("--count", "how many words to draw", 0),
        MEDIA,
        value("--task", "how a question is answered", choices=list(TASKS), required=True),
        ask_argument("a dimension and its question; can be repeated", required=True),
        LABELS,
        value("--points", "a scale's points, or its two ends (default: 1 7)", nargs="+", type=int),
        *(value(flag(name), meaning, type=int) for name, meaning in SHAPE.items()),
        value("--seed", "another number deals other sets", 0),
        value(
            "--language",
            "of the items and participants, such as de (default: the pool's, or en)",
            "",
        ),
        value("--title", "what participants see as the study's name", "", metavar="TEXT"),
        switch("--made-up", "tell participants that the items are made-up words"),
        switch("--show-spelling", "show each item's word beside its sound or picture"),
    ]

    def handle(self, slug: str, **options: Any) -> None:
        from predictor.sense.composing.composition import Composition
        from sense_study.survey.studies.composing import compose_study

        if options["items"] and options["pool"]:
            raise SenseError("Give either --items or --pool, not both.")
        options |= table_files(options, ["items"], role="item")
        names = ("task", "items", "pool", "count", "media", "points", "seed", "language", "title")
        ask = split_asks(options["ask"])
        asked = Composition(
            **{name: options[name] for name in (*names, "made_up", "show_spelling")},
            ask=ask,
            labels=split_labels(options["labels"] or (), [name for name, _ in ask]),
            shape={name: options[name] for name in SHAPE},
        )
        study = compose_study(slug, COMMAND_LINE, asked, self.note, self.progress)
        self.end_bar()
        self.stdout.write(made(study))
