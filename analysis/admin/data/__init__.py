"""Exports and imports in the admin."""
