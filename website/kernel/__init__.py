"""Run a page's cells. This is the Python that the browser loads, beside the package itself."""
