"""The public models. Each call prepares its input, solves, names any doubt and wraps the result."""
