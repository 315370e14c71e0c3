"""Faunae: its rules, views, windows and printed sheet."""
