"""The printed sheet of Faunae."""
