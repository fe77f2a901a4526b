"""Where models are kept: a folder each, with `card.json` beside `weights.safetensors`."""

import json
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from predictor.sense.errors import SenseError
from predictor.sense.files.home import SHIPPED, folder

FORMAT = 1
DEFAULT_MODEL = "nonces"
CARD, WEIGHTS = "card.json", "weights.safetensors"

Card = dict[str, Any]

_NEEDED = {"fingerprint", "dimensions", "encoders", "heads"}
_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,59}")


def _folders() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for root in (SHIPPED / "models", folder("models")):
        for card in sorted(root.glob(f"[!.]*/{CARD}")):
            found.setdefault(card.parent.name, card.parent)
    return found


def model_folder(name: str) -> Path:
    folders = _folders()
    if name not in folders:
        raise SenseError(f"There is no model called {name!r}. Choose from: {', '.join(folders)}.")
    return folders[name]


def read_card(name: str) -> Card:
    """What a model was trained on, how, and how well it does."""
    return _read(model_folder(name))


def list_models() -> list[Card]:
    """The card of every model that this release can open, the shipped ones first."""
    cards = []
    for path in _folders().values():
        try:
            cards.append(_read(path))
        except SenseError:
            continue  # asking for it by name says what is wrong
    return cards


def _read(path: Path) -> Card:
    try:
        card = json.loads((path / CARD).read_bytes())
        newer = card["format"] > FORMAT
        if not newer and not card.keys() >= _NEEDED:
            raise KeyError
    except (ValueError, KeyError, TypeError) as error:
        raise SenseError(f"The model in {path} is damaged. Train it again.") from error
    if newer:
        raise SenseError(f"The model {path.name} needs a newer release of sense-study.")
    return card | {"name": path.name, "shipped": path.is_relative_to(SHIPPED)}


def check_name(name: str) -> None:
    """Refuse a name that is taken, since studies record which model rated their words."""
    if not _NAME.fullmatch(name):
        raise SenseError(
            "A model's name has up to 60 lower-case letters, digits, dots, hyphens and "
            "underscores, and starts with a letter or digit."
        )
    if name in _folders():
        raise SenseError(f"There is already a model called {name}. Choose another name.")


def free_name(stem: str) -> str:
    """`paper-2`, or the first like it that no model has."""
    taken = _folders()
    return next(name for n in range(2, len(taken) + 3) if (name := f"{stem}-{n}") not in taken)


def store_model(name: str, card: Card, files: dict[str, bytes]) -> None:
    """The model appears whole or not at all, and never in the place of another."""
    draft = Path(tempfile.mkdtemp(prefix=".", dir=folder("models")))
    try:
        for filename, content in files.items():
            (draft / filename).write_bytes(content)
        (draft / CARD).write_text(json.dumps(card, indent=1) + "\n", encoding="utf-8")
        check_name(name)
        draft.rename(draft.with_name(name))
    finally:
        shutil.rmtree(draft, ignore_errors=True)
