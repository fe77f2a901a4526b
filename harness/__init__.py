"""What the tests and the benchmarks share: the real program, and made-up studies and people."""
