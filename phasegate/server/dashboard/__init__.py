"""The dashboard: its pages, the routes that they read and steer through, and metrics."""
