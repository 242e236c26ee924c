"""What each game gives the front ends: its words, and its table as data."""
