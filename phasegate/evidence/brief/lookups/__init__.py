"""The look-ups. Each reads the tied events, asks a few questions more, and writes facts."""
