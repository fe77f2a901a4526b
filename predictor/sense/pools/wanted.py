"""Which pool a design draws on, and whether it must first be made. Nothing heavy is imported."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version

from predictor.sense.errors import SenseError
from predictor.sense.files.roles import File
from predictor.sense.models.store import MODELS, model_for, require_rating
from predictor.sense.pools.store import POOLS, usual_pool
from predictor.sense.provenance import language_code
from predictor.sense.words.languages import ENGLISH, LANGUAGES, language_named, language_of


@dataclass(frozen=True)
class Wanted:
    language: str
    """As it was stated, or a stored pool's. With neither it is empty, which means English."""
    model: str
    pool: str = ""
    """The stored pool whose words are taken. Without it or `candidates` they are generated."""
    candidates: File | None = None

    def __post_init__(self) -> None:
        if not self.is_stored:
            require_rating(self.model)

    @property
    def is_stored(self) -> bool:
        return bool(self.pool) and POOLS.read(self.pool)["model"] == self.model

    @property
    def dimensions(self) -> Sequence[str]:
        return (POOLS.read(self.pool) if self.is_stored else MODELS.read(self.model))["dimensions"]


def wanted_pool(
    language: str = "",
    model: str = "",
    pool: str = "",
    candidates: File | None = None,
    preset: str = "matched",
) -> Wanted:
    """What is left out follows the language. What is given must be of that language."""
    if pool and candidates:
        raise SenseError("Give either a pool or candidates, not both.", "pool", "candidates")
    spoken = language_named(language)
    if not pool and spoken.code not in LANGUAGES:
        raise SenseError(
            f"No lexicon is installed for {spoken.name}. First make a pool from a list of its "
            "words, and then design from that pool.",
            "pool",
        )
    if not pool and not candidates:
        pool = usual_pool(preset, model or None) if spoken is ENGLISH else _kept(spoken.code, model)
    if not pool:
        return Wanted(language, model_for(spoken.code, model), "", candidates)
    code, rater = pool_language(pool, language), POOLS.read(pool)["model"]
    return Wanted(code, rater if model in ("", rater) else model_for(code, model), pool)


def pool_language(pool: str | None, stated: str | None) -> str:
    """The code of a stored pool's language, if no other is `stated`. With no pool, that one's."""
    code = language_named(stated).code if stated else ""
    if not pool:
        return code
    own = language_of(POOLS.read(pool))
    if code not in ("", own.code):
        raise SenseError(
            f"The pool {pool} is in {own.name}, not {language_named(code).name}. "
            "Choose another pool, or leave out either the pool or the language.",
            "language",
        )
    return own.code


def _kept(code: str, model: str) -> str:
    """The pool that an earlier design made, unless the filters or the model may have changed."""
    wanted = code, version("sense-study"), MODELS.read(model_for(code, model))["fingerprint"]
    for name, record in POOLS.readable().items():
        if (language_code(record), record.get("usual"), record["model_fingerprint"]) == wanted:
            return name
    return ""
