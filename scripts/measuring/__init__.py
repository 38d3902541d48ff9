"""What scripts/benchmark, scripts/compare-targeting and scripts/scale are made of."""
