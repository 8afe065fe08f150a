"""The worst that one student is known to be able to do."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count, cycle

from django.urls import reverse

from benchmarks.faults.mishaps import starve_the_graders
from benchmarks.faults.scene import Scene, over_and_over
from tests.grading.heavy_answers import ONE, TAILS
from tests.support.processes import eventually
from tests.support.visitor import Visitor, part_paths

COSTLY = f"2.01{ONE}{TAILS}"
COSTLY_TO_PARSE = "π" * 1000
BOXES = 13  # in a question
PATIENCE = 300


@contextmanager
def costly_answers_in_eight_tabs(scene: Scene) -> Iterator[None]:
    """Each tab is reloaded and typed in, as fast as the page would save."""
    student = scene.new_student()
    url = student.ask(_new_exam(scene, questions=1 if scene.short else 5), {}).headers["Location"]
    boxes = _fill(student, url)

    def type_on(box: str, revisions: Iterator[int], texts: Iterator[str]) -> None:
        token = student.ask(url).text.partition('data-preview-token="')[2].partition('"')[0]
        text = next(texts)
        student.ask(f"{url}{box}/preview/", {"text": text, "token": token})
        _save(student, url, box, text, next(revisions))

    tabs = [partial(type_on, box, count(1), cycle([COSTLY_TO_PARSE, COSTLY])) for box in boxes[:8]]
    with over_and_over(*tabs, pause=0.9):
        yield


@contextmanager
def eight_costly_submissions(scene: Scene) -> Iterator[None]:
    """At once: each is of another exam."""
    student, papers = scene.new_student(), 2 if scene.short else 8
    urls = [
        student.ask(_new_exam(scene, 1 if scene.short else 2), {}).headers["Location"] for _ in range(papers)
    ]
    for url in urls:
        _fill(student, url)
    for url in urls:
        _submit(student, url)
    yield
    scene.figures.append(("Costly submissions not graded", _ungraded(scene), 0))


@contextmanager
def a_paper_with_65_costly_boxes(scene: Scene) -> Iterator[None]:
    _hand_in(scene.new_student(), _new_exam(scene, questions=1 if scene.short else 5))
    yield
    scene.figures.append(("Long costly papers not graded", _ungraded(scene), 0))


@contextmanager
def costly_checks_in_a_drill(scene: Scene) -> Iterator[None]:
    from practice.models import Check

    student, (slug,) = scene.new_student(), _add_questions(scene, 1)
    drill = student.ask(reverse("practice:start", args=[scene.course.pk]), {"question": slug})
    attempt = scene.course.enrolments.get(attempts__isnull=False).attempts.get()
    assert str(attempt.pk) in drill.headers["Location"]
    for revision in range(1 if scene.short else 8):
        for box in range(BOXES):
            _save(student, attempt.get_absolute_url(), f"1/p{box}", f"{revision}+{COSTLY}", revision)
            assert student.ask(reverse("practice:check", args=[attempt.pk, f"p{box}"]), {}).status == 200
    yield
    unmarked = Check.objects.filter(drill=attempt.pk, grade=None)
    with suppress(AssertionError):
        eventually(lambda: not unmarked.exists(), PATIENCE)
    scene.figures.append(("Costly checks not marked", unmarked.count(), 0))


@contextmanager
def costly_answers_regraded_and_analysed(scene: Scene) -> Iterator[None]:
    """Staff do the asking, but it is the student's answers that keep the bulk worker busy."""
    from review.regrades.actions import start_regrade
    from review.results.latest import analyses_of
    from tests.support.bank import add_question

    student, start_path = scene.new_student(), _new_exam(scene, questions=1)
    for _ in range(1 if scene.short else 20):
        _hand_in(student, start_path)
    assert not _ungraded(scene)
    add_question("boxes-0", _question(shift=1), scene.course)
    regrade = start_regrade(scene.course, "boxes-0")
    analyses_of([scene.course.exams.get(slug="boxes-0")])
    yield
    eventually(lambda: regrade.refresh_from_db() or not regrade.is_working, PATIENCE)


@contextmanager
def endless_starts(scene: Scene) -> Iterator[None]:
    from exams.models import Attempt
    from exams.sitting.attempts import MOST_STARTS

    student, start_path = scene.new_student(), _new_exam(scene, questions=1)

    def start_and_submit() -> None:
        url = student.ask(start_path, {}).headers["Location"]
        if url.startswith("/attempts/"):
            _submit(student, url)

    with over_and_over(start_and_submit, pause=0.2 if scene.short else 0.02):
        yield
    started = Attempt.objects.filter(enrolment__course=scene.course).count()
    scene.figures.append(("Attempts that one student could start", started, MOST_STARTS))


NUISANCES = [
    costly_answers_regraded_and_analysed,
    costly_answers_in_eight_tabs,
    eight_costly_submissions,
    a_paper_with_65_costly_boxes,
    costly_checks_in_a_drill,
    endless_starts,
]


def ungraded_on_a_busy_machine(scene: Scene) -> int:
    """Whether the long costly paper is left without marks. No neighbour is timed, since all are slow."""
    _hand_in(scene.new_student(), _new_exam(scene, questions=5))
    time.sleep(1)
    starve_the_graders(scene.stack)
    return _ungraded(scene)


def _question(shift: int = 0) -> str:
    """Its answers are whole numbers, for which the costly answer is dearest. `shift` changes each key."""
    keys = {f"p{box}": f"a + {box + shift}" for box in range(BOXES)}
    return "\n".join(
        [
            "---\ntitle: Boxes\ntopic: probability/counting\nparameters:\n  a: {from: 10, to: 90}\n---",
            "```python",
            *(f"{name} = integer({key})" for name, key in keys.items()),
            f"def verify(a):\n    return dict({', '.join(f'{name}={key}' for name, key in keys.items())})",
            "```\nStart from <<a>>.",
            *(f"\n## p{box}\nAdd {box}." for box in range(BOXES)),
            "\n## Solution\nCount on from <<a>>.\n",
        ]
    )


def _add_questions(scene: Scene, how_many: int) -> list[str]:
    from questions.models import Question
    from tests.support.bank import add_question

    slugs = [f"boxes-{number}" for number in range(how_many)]
    for slug in slugs:
        if not Question.objects.filter(course=scene.course, slug=slug).exists():
            add_question(slug, _question(), scene.course)
    return slugs


def _new_exam(scene: Scene, questions: int) -> str:
    """Returns the address that starts it."""
    slugs, exams = ", ".join(_add_questions(scene, questions)), scene.course.exams
    slug = f"boxes-{exams.filter(slug__startswith='boxes').count()}"
    exams.create(
        slug=slug, source=f"title: Boxes\nsections:\n  - questions: [{slugs}]\n    points: {BOXES}\n"
    )
    return reverse("exams:start", args=[scene.course.pk, slug])


def _hand_in(student: Visitor, start_path: str) -> None:
    url = student.ask(start_path, {}).headers["Location"]
    _fill(student, url)
    _submit(student, url)


def _fill(student: Visitor, url: str) -> list[str]:
    boxes = part_paths(student.ask(url).text)
    for box in boxes:
        _save(student, url, box, COSTLY, 0)
    return boxes


def _save(student: Visitor, url: str, box: str, text: str, replaces: int) -> None:
    reply = student.ask(f"{url}{box}/save/", {"text": text, "replaces": replaces})
    assert reply.status == 200, f"A save was refused: {reply.status} {reply.text[:200]}"


def _submit(student: Visitor, url: str) -> None:
    assert not student.ask(f"{url}submit/", {}).json()["clock"]["open"], "A submission was refused"


def _ungraded(scene: Scene) -> int:
    """How many of the course's papers have no marks, once the grader has done what it can."""
    from exams.models import Attempt

    papers = Attempt.objects.filter(enrolment__course=scene.course)
    in_hand = papers.filter(state__in=[Attempt.State.WAITING, Attempt.State.GRADING])
    with suppress(AssertionError):
        eventually(lambda: not in_hand.exists(), PATIENCE)
    return papers.exclude(state=Attempt.State.GRADED).count()
