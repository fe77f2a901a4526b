"""Making a pool, asking it about a word, and writing it out."""

from typing import Any

from django.urls import reverse

from predictor.jobs import Result, Run, go_to, work
from predictor.models import Job
from predictor.sense.files.home import home
from predictor.sense.nonces.verdicts import sentence


@work("pool", Job.Lane.LONG)
def make_pool(run: Run, name: str, model: str, words_from: str = "", **settings: Any) -> None:
    from predictor.sense.nonces.candidates import Sources
    from predictor.sense.pools.building import words_for
    from predictor.work.shared_pool import pool_in_parts

    real_words = run.upload("real_words")
    sources = Sources(
        lexicon=run.upload("lexicon"),
        seeds=run.upload("seeds"),
        candidates=run.upload("candidates"),
        real_words=[real_words] if real_words else [],
        **settings,
    )
    last_step = run.landing_folder(f"pools/{name}", go_to("pools:detail", name))
    pool_in_parts(run, name, model, lambda: words_for(words_from, sources, run.progress), last_step)


@work("pool_part", Job.Lane.LONG)
def rate_part(run: Run, model: str, fingerprint: str, words: list[str], out: str) -> Result:
    from predictor.work.shared_pool import kept, same_model

    kept(home() / out, lambda: same_model(model, fingerprint).rate(words, run.progress))
    return {}


@work("why")
def check_word(run: Run, name: str, word: str) -> Result:
    from predictor.sense.nonces.candidates import judge

    return {
        "message": f"Against the installed English lists, {sentence(*judge([word])[0])}",
        "url": reverse("pools:detail", args=[name]),
        "link_text": "Back to the pool",
    }


@work("pool_table")
def write_pool(run: Run, name: str) -> Result:
    from predictor.sense.files.safe_csv import write_table
    from predictor.sense.pools.pool import load_pool

    listing = load_pool(name).listing()
    with (run.folder / f"{name}.csv").open("w", encoding="utf-8-sig", newline="") as out:
        write_table(out, listing)
    return {"message": f"{len(listing):,} words with their ratings.", "files": [f"{name}.csv"]}
