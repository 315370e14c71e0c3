"""Colours, fonts and shapes, shared by the screen and the PDF."""
