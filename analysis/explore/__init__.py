"""Past the paper, on a stored study: comparing models and planning the next."""
