"""The front ends in a terminal: the full screen, plain prompts and JSON lines."""
