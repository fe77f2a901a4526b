"""Qualtrics' files: responses as CSV, both ways, and the survey as a QSF."""
