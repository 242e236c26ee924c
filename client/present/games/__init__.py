"""Words and pictures, one module for each game. Each module ends by defining `PRESENTER`."""
