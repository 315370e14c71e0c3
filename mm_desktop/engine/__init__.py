"""What all games' rules are built on: dice, questions and forecasts. It has no side effects."""
