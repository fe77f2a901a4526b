"""The sounds and pictures of items: finding them, checking them and making them."""
