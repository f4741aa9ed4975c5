"""Train the plain style on parses and their translations."""
