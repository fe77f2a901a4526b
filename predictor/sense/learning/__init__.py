"""Step 7: a model learns from what people made of a study's words."""
