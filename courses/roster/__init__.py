"""From a list of people to places in a course. Only `importing` needs Django."""
