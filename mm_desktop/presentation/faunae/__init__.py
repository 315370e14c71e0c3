"""Faunae in words."""
