"""Many participants at once on a server that this process started."""

import asyncio
import json
import time
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, field
from random import Random

import aiohttp

from harness.live import Live
from harness.markup import answer_to, beeps_in, code_of, files_of, form_of, question_of

SLUG = "crowd"
_STORED = f"""
import json
from harness.stored import said_in
from sense_study.survey.models import Study
print(json.dumps(list(said_in(Study.objects.get(slug="{SLUG}")))))
"""


@dataclass(frozen=True)
class Shape:
    """What a crowd is asked. With no task, it is the paper's study."""

    task: str = ""
    questions: int = 44
    pages: int = 22
    media: bool = False

    @classmethod
    def parse(cls, parser: ArgumentParser) -> tuple["Shape", Namespace]:
        parser.add_argument("--task", default="", choices=["choose", "best-worst", "scale"])
        parser.add_argument("--questions", type=int, default=cls.questions, help="with --task")
        parser.add_argument("--pages", type=int, default=cls.pages, help="with --task")
        parser.add_argument("--media", action="store_true", help="with --task: a sound per item")
        given = parser.parse_args()
        return cls(given.task, given.questions, given.pages, given.media), given

    def code(self, slug: str, **fields) -> str:
        """An expression that makes the study."""
        if not self.task:
            return f"make_study({slug!r}, **{fields!r})"
        fields["questions_per_participant"] = self.pages
        if self.media:
            files = f"home() / 'files', {self.task!r}, ['sound'], {slug!r}, True"
            return f"make_media_study({files}, questions={self.questions}, **{fields!r})"
        design = f"task_design({self.task!r}, {self.questions}, {min(5000, self.questions + 7)})"
        return f"make_study({slug!r}, {design}, **{fields!r})"


PAPER = Shape()


def open_study(live: Live, more: str = "", shape: Shape = PAPER, **fields) -> str:
    """`more` is further code to run while Django is up."""
    return live.python(
        "from django.contrib.auth.models import User\n"
        "from harness.media import make_media_study\n"
        "from harness.studies import make_study, task_design\n"
        "from predictor.sense.files.home import home\n"
        "User.objects.create(username='admin')\n"
        f"study = {shape.code(SLUG, **fields)}\n{more}"
    )


def stored_answers(live: Live) -> dict[tuple[str, int], list[str]]:
    return {(token, page): words for token, page, words in json.loads(live.python(_STORED))}


@dataclass
class Crowd:
    live: Live
    acknowledged: dict[tuple[str, int], list[str]] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)  # From sending an answer to the next page.
    entering: list[float] = field(default_factory=list)  # From the link to the first page.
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
        began, html = time.perf_counter(), await get(f"/s/{SLUG}/")
        own = 'value="agree"' in html and await press(html, ("consent", "agree"))
        if not own:
            return
        self.admitted += 1
        html, page = await get(own), 0
        self.entering.append(time.perf_counter() - began)
        while task := question_of(html):
            # As if the browser kept nothing, and its script saw every sound to the end.
            files = [await (await browser.get(file)).read() for file in files_of(html)]
            await asyncio.sleep(pause * rng.uniform(0.8, 1.2))
            if task == "sound check":
                await press(html, ("beeps", str(beeps_in(*files))))
                html = await get(own)
                continue
            given, said = answer_to(html, rng)
            began = time.perf_counter()
            if await press(html, *given, *[("met", "yes")] * bool(files)) != own:
                raise aiohttp.ClientError(f"page {page} was not accepted")
            self.acknowledged[own.split("/")[-2], page] = said
            html, page = await get(own), page + 1
            self.seconds.append(time.perf_counter() - began)
        self.finished += bool(code_of(html))
