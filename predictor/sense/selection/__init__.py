"""Step 5: targets and distractors are chosen from the rated words."""
