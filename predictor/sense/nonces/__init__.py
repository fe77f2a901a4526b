"""Step 3: nonce words are generated, and filtered for novelty."""
