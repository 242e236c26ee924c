"""Dealers: who decides, and who learns, the face of each slot."""
