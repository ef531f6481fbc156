"""The small process that keeps a worker running."""
