"""The brief: what an analyst would look up first, and how each fact ties to the alert."""
