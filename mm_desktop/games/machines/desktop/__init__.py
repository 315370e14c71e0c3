"""The windows of Machines and Magic."""
