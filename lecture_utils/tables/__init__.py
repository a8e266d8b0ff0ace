"""A user's file in, and results out."""
