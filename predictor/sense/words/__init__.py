"""What is known about words before any model: languages, lexicons, syllables and sounds."""
