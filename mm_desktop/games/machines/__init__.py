"""Machines and Magic: its rules, views, windows and printed sheet."""
