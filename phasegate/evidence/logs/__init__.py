"""Log files to events: containers, syntaxes, format declarations and the cache."""
