"""Parts that every window is built from. They know no game."""
