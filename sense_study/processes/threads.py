"""The threads that Django runs on."""

import asyncio
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class Threads:
    """`run_in_executor` at less cost to each answer.

    No thread ever retires, which would leave its database connection open for good.
    """

    def __init__(self, count: int) -> None:
        self._waiting: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        for _ in range(count):
            Thread(target=self._serve, daemon=True).start()

    def run(self, work: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        future = asyncio.get_running_loop().create_future()
        self._waiting.put((future, work, args))
        return future

    def _serve(self) -> None:
        while True:
            self._do(*self._waiting.get())

    @staticmethod
    def _do(future: asyncio.Future[T], work: Callable[..., T], args: tuple[Any, ...]) -> None:
        tell = future.get_loop().call_soon_threadsafe
        try:
            tell(future.set_result, work(*args))
        except BaseException as error:
            tell(future.set_exception, error)
