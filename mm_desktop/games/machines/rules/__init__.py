"""Machines and Magic, by Genisisect. Roll-under: a low d20 is good."""
