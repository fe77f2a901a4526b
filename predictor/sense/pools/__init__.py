"""Step 4: the model rates the nonce words."""
