"""The windows' part in a live table: inviting, joining, and hearing from the network."""
