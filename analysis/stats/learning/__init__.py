"""Teaching a model from studies' answers."""
