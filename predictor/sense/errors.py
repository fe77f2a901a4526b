from collections.abc import Callable


class SenseError(Exception):
    """A problem that the user can fix. The message says what is wrong and what to do.

    `options` are the parameters that would fix it. Each interface has its own names for those.
    """

    def __init__(self, message: str, *options: str) -> None:
        super().__init__(message)
        self.options = options

    def told(self, named: Callable[[str], str], where: str = "") -> str:
        names = " and ".join(map(named, self.options))
        return f"{self} See {names}{where}." if names else str(self)


def cause_of(error: Exception) -> str:
    """The first line of a library's error, to quote in one of ours."""
    return str(error).strip().partition("\n")[0] or type(error).__name__
