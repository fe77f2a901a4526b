from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from predictor.cli.command import SenseCommand
from predictor.cli.norms_options import add_norms_arguments, norms_layout
from predictor.sense.models.recipes import RECIPES
from predictor.sense.models.store import check_name, model_folder


class Command(SenseCommand):
    help = (
        "Train a model on a set of norms, test it on held-out words and store it. "
        "If it is interrupted, run it again: the words that it had encoded are kept."
    )
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        recipes = " ".join(f"{name}: {recipe.summary}" for name, recipe in RECIPES.items())
        parser.add_argument("recipe", choices=RECIPES, help=recipes)
        parser.add_argument("--name", help="a name that no model has yet (default: RECIPE-2, ...)")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
        parser.add_argument(
            "--encoder", metavar="NAME", help="a Hugging Face name or folder to use instead"
        )
        parser.add_argument(
            "--vectors", type=Path, metavar="FILE", help="a GloVe or word2vec file to use instead"
        )
        parser.add_argument(
            "--compare",
            type=Path,
            nargs="+",
            action="extend",
            default=[],
            metavar="FILE",
            help="GloVe or word2vec files to compare with, as in the paper's Table 3",
        )
        add_norms_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from predictor.sense.models.report import as_text
        from predictor.sense.norms import load_norms

        if options["name"]:
            check_name(options["name"])
        norms = load_norms(options["norms"], **norms_layout(options))
        self.note("\n".join(norms.notes))

        from predictor.sense.models.training import train

        settings = {key: options[key] for key in ("name", "encoder", "vectors", "compare", "seed")}
        model = train(options["recipe"], norms, progress=self.progress, **settings)
        self.stdout.write(as_text(model.card))
        self.note(f"Stored in {model_folder(model.name)}. Use it with --model {model.name}.")
