"""eSpeak NG, which sounds out a spelling."""

from functools import cache
from typing import Any


@cache
def espeak(voice: str) -> Any:
    """Each voice has its own copy of the library, whose state is global."""
    import espeakng_loader
    from phonemizer.backend.espeak.wrapper import EspeakWrapper

    EspeakWrapper.set_library(espeakng_loader.get_library_path())
    EspeakWrapper.set_data_path(espeakng_loader.get_data_path())
    wrapper = EspeakWrapper()
    wrapper.set_voice(voice)
    return wrapper


def voices() -> set[str]:
    return {voice.language for voice in espeak("en-us").available_voices()}
