"""Making a pool in a job, with the rating shared among workers."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from predictor.jobs import Run
from predictor.sense.errors import SenseError
from predictor.sense.files.arrays import kept
from predictor.sense.files.home import home
from predictor.sense.files.writing import write_whole
from predictor.sense.models.model import Model, load_model
from predictor.sense.models.store import MODELS
from predictor.sense.nonces.candidates import Candidates
from predictor.sense.pools.building import build_pool
from predictor.sense.pools.store import POOLS
from predictor.sense.pools.workshop import Workshop
from predictor.sense.progress import LastStep
from predictor.work.pools import rate_part

WORDS_PER_PART = 1000


def pool_in_parts(
    run: Run, name: str, model: str, find: Callable[[], Candidates], last_step: LastStep
) -> None:
    """Build and store a pool. However often the job runs, no finished step is done again."""
    POOLS.check_name(name)
    with shared_workshop(run, model) as shop:
        pool = build_pool(shop.candidates(find), shop.model, run.progress, workshop=shop)
        pool.save(name, last_step)


@contextmanager
def shared_workshop(run: Run, model: str) -> Iterator[Workshop]:
    """What it keeps stays for the job's next run, until the block has come to its end."""
    fingerprint = run.checkpoint.get("fingerprint") or MODELS.read(model)["fingerprint"]
    run.save_checkpoint(fingerprint=fingerprint)
    shop = _SharedWorkshop(same_model(model, fingerprint), run.progress, run, run.folder / "pool")
    yield shop
    shutil.rmtree(shop.folder)


def _kept_candidates(path: Path, find: Callable[[], Candidates]) -> Candidates:
    if not path.exists():
        found = find()
        tables = {"table": found.table, "rejected": found.rejected.reset_index()}
        fields = vars(found) | {key: table.to_dict("list") for key, table in tables.items()}
        write_whole(path, json.dumps(fields))
    fields = json.loads(path.read_text())
    fields["table"] = pd.DataFrame(fields["table"])
    fields["rejected"] = pd.DataFrame(fields["rejected"], dtype=str).set_index("word")
    return Candidates(**fields)


@dataclass
class _SharedWorkshop(Workshop):
    run: Run
    folder: Path

    def candidates(self, find: Callable[[], Candidates]) -> Candidates:
        return _kept_candidates(self.folder / "candidates.json", find)

    def keep(self, name: str, compute: Callable[[], np.ndarray]) -> np.ndarray:
        return kept(self.folder / f"{name}.npy", compute)

    def rate(self, stage: str, words: list[str]) -> np.ndarray:
        parts, paths = [], []
        for start in range(0, len(words), WORDS_PER_PART):
            some = words[start : start + WORDS_PER_PART]
            paths.append(self.folder / f"{hashlib.sha256(str(some).encode()).hexdigest()}.npy")
            part = {"words": some, "out": str(paths[-1].relative_to(home()))}
            parts.append(part | {"model": self.model.name, "fingerprint": self.model.fingerprint})
        self.run.parts(rate_part, parts, key=stage)
        return np.concatenate([self.model.rate([]), *map(np.load, paths)])


def same_model(name: str, fingerprint: str) -> Model:
    if (model := load_model(name)).fingerprint != fingerprint:
        raise SenseError(f"The model {name} changed while it was rating. Make the pool again.")
    return model
