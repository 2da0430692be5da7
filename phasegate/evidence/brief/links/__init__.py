"""Which events are tied to the alerted record, and by what chain."""
