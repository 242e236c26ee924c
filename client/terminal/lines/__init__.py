"""The front ends that read and write whole lines: plain prompts, and JSON."""
