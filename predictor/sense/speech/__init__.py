"""Synthetic speech, through the optional Piper."""
