"""Step 2: a model learns to predict the norms from the vectors."""
