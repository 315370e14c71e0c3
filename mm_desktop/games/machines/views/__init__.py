"""Machines and Magic in words."""
