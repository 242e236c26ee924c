"""Cards, groups of cards and players. Standard library only."""
