"""From a click on the platform to a place in a course."""
