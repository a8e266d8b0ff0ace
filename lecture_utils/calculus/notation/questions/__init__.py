"""Places that readers could take in two ways. Each function raises a Question, or does nothing."""
