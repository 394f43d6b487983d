"""Speed measurements. Run one with `python -m benchmarks.icm`; `docs/benchmarks.md` has the figures."""
