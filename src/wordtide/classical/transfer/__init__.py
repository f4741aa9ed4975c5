"""The plain style: a transfer translator that writes the school parse out in today's Japanese.

The glossary and a table of grammar offer a few wordings for each word. A log-linear model chooses among them,
and rules inflect what it chose. So nothing is added, lost or misinflected, whatever the model prefers.
"""
