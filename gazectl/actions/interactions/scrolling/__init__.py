"""Moving the page by eye: a page at a time, steadily, or in step with the reader."""
