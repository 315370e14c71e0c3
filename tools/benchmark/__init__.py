"""Speed and memory against their budgets: `python3 packaging/launch.py benchmark`."""
