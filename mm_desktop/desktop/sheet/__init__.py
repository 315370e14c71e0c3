"""The frame of a character sheet, and the tabs that every game has."""
