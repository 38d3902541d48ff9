"""What scripts/benchmark and scripts/compare-targeting are made of."""
