"""Step 1: words become vectors."""
