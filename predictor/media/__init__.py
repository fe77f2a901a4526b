"""A stimulus set's sounds and pictures: keeping them, presenting them and serving them."""
