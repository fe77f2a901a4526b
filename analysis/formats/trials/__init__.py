"""A study and its answers from one table of trials. It needs no database."""

from predictor.sense.lazy import lazy_names

__all__ = ["read_trials"]
__getattr__ = lazy_names(__name__, {"read_trials": "reading"})
