"""A study's responses, design and survey as files."""
