"""The report's tables as text, for the page and for Word alike."""
