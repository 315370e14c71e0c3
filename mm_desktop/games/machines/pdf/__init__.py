"""The printed sheet of Machines and Magic."""
