"""Making a pool, asking it about a word, and writing it out."""

from typing import TYPE_CHECKING, Any

from django.urls import reverse

from predictor.admin.refusals import refusal_on
from predictor.jobs import Result, Run, go_to, work
from predictor.models import Job
from predictor.previews import LanguageForm, preview, table_of, word_list
from predictor.sense.files.home import home
from predictor.sense.models.store import DEFAULT_MODEL, model_for
from predictor.sense.nonces.verdicts import sentence
from predictor.sense.pools.store import POOLS
from predictor.sense.words.languages import language_of

if TYPE_CHECKING:
    from predictor.sense.nonces.candidates import Sources

LISTS = {
    "candidates": word_list("Your own nonce words"),
    "seeds": word_list("Seed words"),
    "lexicon": word_list("Lexicon"),
    "real_words": word_list("Real words"),
}


@work("pool", Job.Lane.LONG)
def make_pool(run: Run, name: str, model: str, words_from: str = "", **settings: Any) -> None:
    from predictor.sense.pools.reusing import words_for
    from predictor.work.shared_pool import pool_in_parts

    sources = _sources(run, settings)
    last_step = run.landing_folder(f"pools/{name}", go_to("pools:detail", name))
    pool_in_parts(run, name, model, lambda: words_for(words_from, sources, run.progress), last_step)


class _PoolLanguageForm(LanguageForm):
    def clean(self) -> None:
        """The usual model follows the language, and one that she chose must suit it."""
        chosen = None if self.initial["model"] == DEFAULT_MODEL else self.initial["model"]
        if language := self.cleaned_data.get("language"):
            with refusal_on(self, "language"):
                self.cleaned_data["model"] = model_for(language, chosen)


@preview("check_pool", make_pool, "Make the pool", LISTS, _PoolLanguageForm)
def check_lists(run: Run, name: str, model: str, words_from: str = "", **settings: Any) -> None:
    from predictor.sense.nonces.source_files import read_candidates, read_real_words, read_seeds

    sources = _sources(run, settings)
    if sources.candidates:
        sources.check(read_candidates(sources.candidates)[0]["word"].tolist(), sources.candidates)
    if sources.seeds:
        sources.check(read_seeds(sources.seeds), sources.seeds)
    if sources.lexicon:
        sources.read_lexicon()
    for path in sources.real_words:
        read_real_words(path)


def _sources(run: Run, settings: dict[str, Any]) -> "Sources":
    from predictor.sense.nonces.candidates import Sources

    files: dict[str, Any] = {key: table_of(run, key) for key in LISTS}
    files["real_words"] = [files["real_words"]] if files["real_words"] else []
    return Sources(**files, **settings)


@work("pool_part", Job.Lane.LONG)
def rate_part(run: Run, model: str, fingerprint: str, words: list[str], out: str) -> Result:
    from predictor.sense.files.arrays import kept
    from predictor.work.shared_pool import same_model

    kept(home() / out, lambda: same_model(model, fingerprint).rate(words, run.progress))
    return {}


@work("why")
def check_word(run: Run, name: str, word: str) -> Result:
    from predictor.sense.nonces.candidates import Sources, judge

    language = language_of(POOLS.read(name))
    [verdict] = judge([word], Sources(language=language.code), run.progress)
    return {
        "message": f"Against the installed {language.name} lists, {sentence(*verdict)}",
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
