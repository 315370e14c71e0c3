"""The rules of Faunae. Roll-over: a high d20 is good."""
