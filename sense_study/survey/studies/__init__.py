"""Making a study and changing it."""
