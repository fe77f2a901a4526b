"""Training a model, and rating words with one."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from predictor.jobs import Result, Run, go_to, work
from predictor.models import Job
from predictor.sense.errors import SenseError
from predictor.sense.files.writing import write_whole

RATINGS = "ratings.csv"


class Ratings(Result):
    model: str
    dimensions: Sequence[str]
    words: int
    chunk: int
    missing: str


@work("train", Job.Lane.LONG)
def train_model(
    run: Run, name: str, layout: dict[str, Any], compared: int, **settings: Any
) -> None:
    """A second attempt finds the words in the cache, and finished networks in its folder."""
    run.progress("Reading the norms", 0, 1)
    from predictor.sense.models.training import train
    from predictor.sense.norms import load_norms

    train(
        name=name,
        norms=load_norms(run.upload("norms"), **layout),
        vectors=run.upload("vectors"),
        compare=[path for n in range(compared) if (path := run.upload(f"compare-{n}"))],
        progress=run.progress,
        checkpoints=run.folder,
        last_step=run.landing_folder(f"models/{name}", go_to("models:detail", name)),
        **settings,
    )


@work("score", Job.Lane.LONG)
def rate_words(run: Run, model: str) -> Ratings:
    """Each chunk of ratings is a file, which is both a checkpoint and quick to page through."""
    from predictor.sense.files.word_lists import read_words
    from predictor.sense.models.model import CHUNK, load_model
    from predictor.sense.models.scoring import rated_chunks, write_ratings

    upload = run.upload("words")
    if not (words := read_words(upload) if upload else []):
        raise SenseError("There are no words to rate in that list.")
    rater = load_model(model)
    done = len(list(run.folder.glob("chunks/[!.]*")))
    for number, rows in enumerate(rated_chunks(rater, words, run.progress, done * CHUNK), done):
        write_whole(_chunk_path(run.folder, number), json.dumps(rows))

    rated = (read_chunk(run.folder, start // CHUNK) for start in range(0, len(words), CHUNK))
    with (run.folder / RATINGS).open("w", encoding="utf-8-sig", newline="") as out:
        missing = write_ratings(out, rater, rated)
    return {
        **go_to("models:ratings", run.pk),
        "files": [RATINGS],
        "model": model,
        "dimensions": rater.dimensions,
        "words": len(words),
        "chunk": CHUNK,
        "missing": missing,
    }


def read_chunk(folder: Path, number: int) -> list[list[Any]]:
    return json.loads(_chunk_path(folder, number).read_text())


def _chunk_path(folder: Path, number: int) -> Path:
    return folder / "chunks" / f"{number}.json"
