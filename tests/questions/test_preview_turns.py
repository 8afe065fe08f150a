"""Previews that hang in one course leave a thread for students, and a place for other courses."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from questions import preview_turns
from questions.preview_turns import Busy, turn_of
from tests.support.authoring import DOUBLING, url
from tests.support.processes import eventually


def is_served(course_id):
    try:
        with turn_of(course_id):
            return True
    except Busy:
        return False


def test_six_hanging_previews_lock_out_no_other_course(course, outsider, client_of, monkeypatch):
    monkeypatch.setattr(preview_turns, "LONG_SECONDS", 90)
    address = url("preview_draft", outsider.course, "doubling")
    with ThreadPoolExecutor(5) as threads, turn_of(course.pk):
        others = [threads.submit(is_served, course.pk) for _ in range(5)]
        eventually(lambda: sum(each.done() for each in others) == 4)
        assert "Take the number" in client_of(outsider).post(address, {"source": DOUBLING}).text
    assert sum(each.result() for each in others) == 1  # the one that waited


def test_an_author_is_told_that_the_courses_last_preview_still_runs(author, course, monkeypatch):
    monkeypatch.setattr(preview_turns, "LONG_SECONDS", 0)
    with turn_of(course.pk):
        reply = author.post(url("preview_draft", course, "doubling"), {"source": DOUBLING})
    assert "Other previews are still running" in reply.text


def test_courses_whose_previews_hung_cannot_take_the_last_place(monkeypatch):
    monkeypatch.setattr(preview_turns, "LONG_SECONDS", 0)
    assert all(is_served(course) for course in (1, 2, 3))
    monkeypatch.setattr(preview_turns, "LONG_SECONDS", 90)
    with turn_of(1), turn_of(2):
        assert not is_served(3)
        assert is_served(4)


def test_a_preview_that_hangs_in_the_last_place_soon_gives_it_up(author, course, monkeypatch):
    monkeypatch.setattr(preview_turns, "LONG_SECONDS", 0.1)
    hanging = DOUBLING.replace("```python\n", "```python\nimport time\ntime.sleep(600)\n")
    with turn_of(-1) as seconds, turn_of(-2):
        reply = author.post(url("preview_draft", course, "doubling"), {"source": hanging})
        assert "Other previews are still running" in reply.text
        monkeypatch.setattr(preview_turns, "LONG_SECONDS", 90)
        assert not is_served(course.pk)
        assert is_served(-3)
    assert seconds == preview_turns.USUAL_SECONDS


def test_one_thread_is_always_left_for_students(monkeypatch):
    monkeypatch.setattr(preview_turns, "LONG_SECONDS", 90)
    with ExitStack() as running:
        for course in 1, 2, 3:
            running.enter_context(turn_of(course))
        assert not is_served(4)
    assert is_served(4)
