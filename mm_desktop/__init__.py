"""An offline character sheet for Machines and Magic, and for Faunae."""

__version__ = "0.2.0"
