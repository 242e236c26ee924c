"""What is kept on disk: settings, records and seats."""
