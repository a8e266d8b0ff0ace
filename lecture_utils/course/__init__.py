"""The lessons as files: finding, copying, refreshing, exporting and linking to them."""
