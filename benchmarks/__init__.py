"""Measures mstool beside its peers: `python -m benchmarks [SECTION...]`. It needs Linux or macOS."""
