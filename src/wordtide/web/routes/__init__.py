"""A module for each subject. Its `pages` router answers with HTML, and its `api` is served under /api."""
