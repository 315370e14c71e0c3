"""The pages of a phone that show its character: Act, Damage, Gear and Story."""
