"""The GM's side of any game: campaign commands, their rules and their forms. No files, no Qt."""
