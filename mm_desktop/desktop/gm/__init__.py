"""The GM’s side screen and the players’ display."""
