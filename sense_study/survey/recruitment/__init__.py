"""The sites that send people, and that pay or credit them."""
