"""Questions that the reader answers before seeing a result. The TOML files hold their replies."""
