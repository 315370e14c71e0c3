"""The look of Machines and Magic."""
