"""What Pyodide runs: the core's ports in a browser, and each screen of the page as data."""
