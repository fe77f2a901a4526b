from typing import Any

from predictor.cli.arguments import file, value
from predictor.cli.command import SenseCommand
from predictor.cli.norms_options import NORMS, norms_layout
from predictor.sense.installed import require_torch
from predictor.sense.models.recipes import RECIPES
from predictor.sense.models.store import MODELS


class Command(SenseCommand):
    help = (
        "Train a model on a set of norms, test it on held-out words and store it. "
        "If it is interrupted, run it again: the words that it had encoded are kept."
    )
    uses_database = False
    arguments = [
        value(
            "recipe",
            " ".join(f"{n}: {r.summary}" for n, r in RECIPES.items()),
            choices=RECIPES,
            nargs="?",
        ),
        value(
            "--language",
            "of the norms' words, such as it (default: told from the words). "
            "The default recipe is nonces for English, and otherwise multilingual",
            metavar="CODE",
        ),
        value("--name", "a name that no model has yet (default: RECIPE-2, ...)"),
        value("--seed", "the same number gives the same model", 0),
        value("--encoder", "a Hugging Face name or folder to use instead"),
        file("--vectors", "a GloVe or word2vec file to use instead"),
        file("--compare", "more vectors, for the paper's Table 3", nargs="+", action="extend"),
        *NORMS,
    ]

    def handle(self, *args: Any, **options: Any) -> None:
        from predictor.sense.models.report import as_text
        from predictor.sense.norms import load_norms

        require_torch()
        if options["name"]:
            MODELS.check_name(options["name"])
        norms = load_norms(options["norms"], **norms_layout(options))

        from predictor.sense.models.training import train

        keys = ("name", "language", "encoder", "vectors", "compare", "seed")
        settings = {key: options[key] for key in keys}
        model = train(options["recipe"], norms, progress=self.progress, **settings)
        self.stdout.write(as_text(model.card))
        self.note(f"Stored in {MODELS.folder(model.name)}. Use it with --model {model.name}.")
