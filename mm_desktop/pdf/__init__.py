"""Printed pages: laid out once, then drawn to a PDF, a printer or the preview."""
