"""A topic is a path, such as probability/bayes. Its first step is its area."""


def area_of(topic: str) -> str:
    return topic.partition("/")[0]


def topic_and_wider(topic: str) -> list[str]:
    """For probability/bayes: probability, and probability/bayes."""
    steps = topic.split("/")
    return ["/".join(steps[:depth]) for depth in range(1, len(steps) + 1)]
