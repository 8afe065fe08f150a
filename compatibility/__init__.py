"""Holds the site's styles, scripts and templates to the oldest browsers that the manual names."""
