"""Rows, explanations and wording, shared by the screen, the PDF and the command line."""
