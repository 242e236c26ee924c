"""Playing from a browser: the page, the Python behind it, and the site that holds both."""
