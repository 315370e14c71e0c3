"""The dice panel, and the questions that the rules ask."""
