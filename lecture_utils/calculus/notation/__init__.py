"""Read mathematics typed as on paper. The text is parsed by `grammar.lark`, and never executed."""
