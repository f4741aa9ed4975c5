"""Write today's Japanese: inflect a wording, join the next one to it, and answer a rhetorical question."""
