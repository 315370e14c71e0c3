"""The games themselves: pure functions over immutable values."""
