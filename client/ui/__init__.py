"""The front ends, and everything that puts the engine's data into words and pictures."""
