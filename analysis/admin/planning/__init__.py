"""The pages that plan a study."""
