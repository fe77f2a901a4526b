"""A design from a researcher's own items, with no model."""
