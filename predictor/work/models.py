"""Training a model, and rating words with one."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from predictor.jobs import Result, Run, go_to, work
from predictor.models import Job
from predictor.previews import NORMS, norms_file, preview, table_of, word_list
from predictor.sense.errors import SenseError
from predictor.sense.files.word_lists import read_words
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

    train(
        name=name,
        norms=norms_file(run, layout),
        vectors=run.upload("vectors"),
        compare=[path for n in range(compared) if (path := run.upload(f"compare-{n}"))],
        progress=run.progress,
        checkpoints=run.folder,
        last_step=run.landing_folder(f"models/{name}", go_to("models:detail", name)),
        **settings,
    )


@preview("check_train", train_model, "Train", {"norms": NORMS})
def check_training(run: Run, layout: dict[str, Any], **_: Any) -> None:
    norms_file(run, layout)


@work("score", Job.Lane.LONG)
def rate_words(run: Run, model: str) -> Ratings:
    """Each chunk of ratings is a file, which is both a checkpoint and quick to page through."""
    from predictor.sense.models.model import CHUNK, load_model
    from predictor.sense.models.scoring import rated_chunks, write_ratings

    words, rater = _words(run), load_model(model)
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


@preview("check_score", rate_words, "Rate words", {"words": word_list("Words")})
def check_words(run: Run, model: str) -> None:
    _words(run)


def _words(run: Run) -> list[str]:
    upload = table_of(run, "words")
    if not (upload and (words := read_words(upload))):
        raise SenseError("There are no words to rate in that list.")
    return words


def read_chunk(folder: Path, number: int) -> list[list[Any]]:
    return json.loads(_chunk_path(folder, number).read_text())


def _chunk_path(folder: Path, number: int) -> Path:
    return folder / "chunks" / f"{number}.json"
