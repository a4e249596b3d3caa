"""Measurements that run whole models: benchmarks and comparisons."""
