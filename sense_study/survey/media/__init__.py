"""Changing a study's sounds and pictures."""
