"""Defaults that forms and commands show. Importing them loads no numerical library."""

MIN_WORDS = 3
"""An n-gram is analysed if it is in this many of a modality's words, as the paper's text says."""

EFFECT = 0.4
"""The simulated correlation of rating with appeal: near the mean r of the paper's study."""

MEAN_SD = 0.6
"""How simulated people's mean ratings differ, in logits: about 0.6 points of a 7-point scale."""

MAX_SD = 5
"""Of items or people, in logits. Beyond it, simulated answers are all but certain."""
