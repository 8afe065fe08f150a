from celery import shared_task

from campus.scores.turns import claim_turns, take_turn


@shared_task(name="campus.tasks.send_scores")
def send_scores(platform_id: int, turn: int) -> None:
    """Goes to the back of the queue after each turn, so that other bulk work gets its own."""
    take_turn(platform_id, turn)
    send_owed_scores()


def send_owed_scores() -> None:
    for platform_id, turn in claim_turns():
        send_scores.delay_on_commit(platform_id, turn)
