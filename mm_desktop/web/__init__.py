"""Play in a browser. The host works out every screen, and `resources/web` only draws it."""
