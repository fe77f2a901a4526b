"""Showing how uploaded files were read, before any work starts on them."""

from predictor.previews.checks import Summary, preview
from predictor.previews.corrections import Correction, Kind, correction
from predictor.previews.kinds import ITEMS, NORMS, LanguageForm, norms_file, table_of, word_list
