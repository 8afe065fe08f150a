"""When each topic of a course opens for practice."""
