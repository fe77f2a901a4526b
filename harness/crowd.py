"""Many participants at once on a server that this process started."""

import asyncio
import json
import time
from dataclasses import dataclass, field
from random import Random

import aiohttp

from harness.live import Live
from harness.markup import choices_of, code_of, form_of

SLUG = "crowd"
_STORED = f"""
import json
from predictor.models import Option
from sense_study.survey.models import Trial
words = {{}}
for question, index, word in Option.objects.values_list("question", "index", "word"):
    words.setdefault(question, {{}})[index] = word
trials = Trial.objects.filter(participant__study__slug="{SLUG}").exclude(picks=None)
print(json.dumps([
    [token, page, sorted(word for index, word in words[question].items() if picks >> index & 1)]
    for token, page, question, picks
    in trials.values_list("participant__token", "position", "question", "picks")
]))
"""


def open_study(live: Live, more: str = "", **fields) -> str:
    """A study of the paper's size. `more` is further code to run while Django is up."""
    return live.python(
        "from django.contrib.auth.models import User\n"
        "from harness.studies import make_study\n"
        "User.objects.create(username='admin')\n"
        f"study = make_study({SLUG!r}, **{fields!r})\n{more}"
    )


def stored_answers(live: Live) -> dict[tuple[str, int], list[str]]:
    return {(token, page): words for token, page, words in json.loads(live.python(_STORED))}


@dataclass
class Crowd:
    live: Live
    acknowledged: dict[tuple[str, int], list[str]] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)  # From sending an answer to the next page.
    errors: list[str] = field(default_factory=list)
    admitted: int = 0
    finished: int = 0

    def run(self, people: int, at_once: int, pause: float = 0, clicks: int = 1) -> "Crowd":
        """Each person has a connection of their own, and presses every button `clicks` times."""

        async def everyone() -> None:
            room = asyncio.Semaphore(at_once)
            await asyncio.gather(*(visit(Random(seed), room) for seed in range(people)))

        async def visit(rng: Random, room: asyncio.Semaphore) -> None:
            async with room, aiohttp.ClientSession(self.live.url, raise_for_status=True) as browser:
                try:
                    await self._take_part(browser, rng, pause, clicks)
                except (aiohttp.ClientError, TimeoutError) as error:
                    self.errors.append(repr(error))

        asyncio.run(everyone())
        return self

    async def _take_part(
        self, browser: aiohttp.ClientSession, rng: Random, pause: float, clicks: int
    ) -> None:
        async def get(path: str) -> str:
            return await (await browser.get(path)).text()

        async def press(html: str, *fields: tuple[str, str]) -> str | None:
            action, hidden = form_of(html)
            data = [*hidden.items(), *fields]
            posts = [browser.post(action, data=data, allow_redirects=False) for _ in range(clicks)]
            for response in await asyncio.gather(*posts):
                await response.read()
            return response.headers.get("Location")

        await asyncio.sleep(pause * rng.random())
        html = await get(f"/s/{SLUG}/")
        own = 'value="agree"' in html and await press(html, ("consent", "agree"))
        if not own:
            return
        self.admitted += 1
        html, page = await get(own), 0
        while words := choices_of(html):
            await asyncio.sleep(pause * rng.uniform(0.8, 1.2))
            chosen = sorted(rng.sample(list(words), 3))
            began = time.perf_counter()
            if await press(html, *(("choice", words[word]) for word in chosen)) != own:
                raise aiohttp.ClientError(f"page {page} was not accepted")
            self.acknowledged[own.split("/")[-2], page] = chosen
            html, page = await get(own), page + 1
            self.seconds.append(time.perf_counter() - began)
        self.finished += bool(code_of(html))
