"""Commands that regenerate the project's derived files."""
