"""Pages for paper: set once, then drawn to a PDF, a printer or the preview."""
