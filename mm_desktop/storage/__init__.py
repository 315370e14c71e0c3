"""Files: their formats, safe writing, backups and folders."""
