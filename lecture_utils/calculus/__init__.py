"""Checked derivations, matrix identities and gradient checks."""
