"""Longer runs than the tests: each is started with `python -m tools.NAME`."""
