"""Many people's answers at once: reading, storing and simulating them."""
