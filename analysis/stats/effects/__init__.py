"""Effects from a mixed model in which both people and items vary, and their controls."""

from analysis.stats.effects.controls import Controls, controls
from analysis.stats.effects.table import effects
from analysis.stats.effects.terms import models_for
from analysis.stats.effects.told import model_told

__all__ = ["Controls", "controls", "effects", "model_told", "models_for"]
