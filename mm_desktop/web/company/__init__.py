"""A phone's Table page: the others, the GM's whispers and handouts, and the rules."""
