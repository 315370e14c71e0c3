"""Opening, keeping, recovering and exporting files."""
