"""From a list of people to places in a course. Only `plan` needs Django."""
