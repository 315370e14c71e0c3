"""The look of Faunae."""
