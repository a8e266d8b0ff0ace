"""From a table to a matrix: checks, gaps, levels, powers and scaling, learned once and reused."""
