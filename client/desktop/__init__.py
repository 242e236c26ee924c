"""The core's ports on a desktop, and the thread that runs a session on them."""
