"""Studies and responses from the user's files."""
