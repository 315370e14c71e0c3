"""Phones in Chromium, at the table of a real GM's window on loopback."""
