"""The protocol between a GM and the players, whichever way its messages travel."""
