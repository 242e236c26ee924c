"""The files that a browser is sent, as this machine gathers them."""
