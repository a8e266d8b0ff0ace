"""Arrays to arrays, accurately and fast. Nothing here knows of names, tables or warnings."""
