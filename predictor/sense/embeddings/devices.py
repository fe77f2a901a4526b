"""Where torch does its work: the device in SENSE_DEVICE, or a GPU that works, or the processor."""

import os
import re
import warnings
from functools import cache

import torch

from predictor.sense.errors import SenseError, cause_of

SETTING = "SENSE_DEVICE"


def asked_for() -> str:
    """Empty if the choice is ours."""
    asked = os.environ.get(SETTING, "").strip().lower()
    return "" if asked == "auto" else asked


def chosen_device() -> torch.device:
    if not (asked := asked_for()):
        return torch.device(next((gpu for gpu in ("cuda", "mps") if not _fault(gpu)), "cpu"))
    if not re.fullmatch(r"cpu|mps|cuda(:[0-9]+)?", asked):
        raise SenseError(f"{SETTING} is {asked!r}. Set it to auto, cpu, cuda, cuda:N or mps.")
    if fault := _fault(asked):
        raise SenseError(f"{SETTING} is {asked!r}, which does not work ({fault}). Set it to cpu.")
    return torch.device(asked)


@cache
def _fault(device: str) -> str:
    """Found by trying, as `cuda.is_available()` is also true of a GPU that has no kernels."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ones = torch.ones(2, 2, device=device)
            (ones @ ones).sum().item()
    except Exception as error:  # its type depends on the build of torch
        return cause_of(error)
    return ""
