"""Open characters and campaigns: the one path for every change."""
