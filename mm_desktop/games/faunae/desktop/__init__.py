"""The windows of Faunae."""
