"""The widgets that every window is built from. They know no game."""
