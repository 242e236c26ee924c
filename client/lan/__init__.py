"""The embedded database, and finding rooms nearby."""
