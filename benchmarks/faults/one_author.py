"""The worst that one author is known to be able to do."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Max
from django.db.models.functions import Length
from django.urls import reverse

from benchmarks.convert import mixed_export
from benchmarks.faults.scene import Scene, over_and_over
from questions.sizes import MAX_KILOBYTES
from tests.support.processes import eventually
from tests.support.visitor import Visitor

SLOW = "import time\nbegan = time.process_time()\nwhile time.process_time() < began + 3: pass"
SCATTER = "shown = plot('Points')\nshown.scatter(*rng.normal(size=(2, {})))"
MOST_QUEUED = 10  # the chain, and the scheduler's pings
PATIENCE = 300


@contextmanager
def slow_questions_published_again_and_again(scene: Scene) -> Iterator[None]:
    """Each takes 3 s a variant. Every publication asks for `fill_pools` anew."""
    numbers = count()
    with _withdrawn_afterwards(scene):
        with over_and_over(lambda: _publish(scene, f"slow-{next(numbers)}", _question(SLOW)), pause=5):
            yield
        scene.figures.append(("Messages on the bulk queue", _queued(), MOST_QUEUED))


@contextmanager
def slow_questions_regraded(scene: Scene) -> Iterator[None]:
    from benchmarks.site import new_student
    from exams.sitting.attempts import start_attempt
    from questions.models import Version
    from review.regrades.actions import discard, start_regrade
    from tests.support.bank import add_question, sit

    slugs = [f"regraded-{number}" for number in range(1 if scene.short else 5)]
    for slug in slugs:
        add_question(slug, _question(), scene.course)
    source = f"title: Slow\nsections:\n  - questions: [{', '.join(slugs)}]\n    points: 1\n"
    exam = scene.course.exams.create(slug="slow", source=source)
    for _ in range(1 if scene.short else 8):
        sit(start_attempt(new_student(scene.course), exam))
    for slug in slugs:  # as if the slow text had passed its checks, which would take minutes
        Version.objects.filter(pk=add_question(slug, _question(), scene.course).pk).update(
            source=_question(SLOW)
        )
    regrades = [start_regrade(scene.course, slug) for slug in slugs]
    yield
    for regrade in regrades:
        discard(regrade)


@contextmanager
def six_hanging_previews(scene: Scene) -> Iterator[None]:
    """Half spin until they are stopped, and half sleep."""
    from courses.models import Role

    hangs = ["while True: pass", f"import time\ntime.sleep({5 if scene.short else 25})"] * 3
    author, course = scene.visitor(scene.instructor), scene.stack.course
    neighbour, shown = scene.visitor(course.enrolments.get(role=Role.INSTRUCTOR)), []

    def preview_next_door() -> None:
        shown.append("What is twice" in _preview(neighbour, course.pk, _question()))

    previews = [partial(_preview, author, scene.course.pk, _question(code)) for code in hangs]
    with over_and_over(*previews, preview_next_door, pause=1):
        yield
    # In the short drill, three other courses are previewing at once, and may fill a web process.
    most = len(shown) - 1 if scene.short else 0
    scene.figures.append((f"Another course's previews refused, of {len(shown)}", shown.count(False), most))


@contextmanager
def dense_plots(scene: Scene) -> Iterator[None]:
    from questions.models import Variant

    author, sources = scene.visitor(scene.instructor), [_question(SCATTER.format(n)) for n in (3000, 10_000)]
    stored = Variant.objects.filter(version__question__course=scene.course)
    with _withdrawn_afterwards(scene):
        for number, source in enumerate(sources):
            _publish(scene, f"scatter-{number}", source)
        with over_and_over(partial(_preview, author, scene.course.pk, sources[-1]), pause=1):
            yield
        eventually(stored.exists, PATIENCE)
    largest = stored.aggregate(size=Max(Length("data")))["size"]
    scene.figures.append(("Largest variant with a dense plot, kB", largest / 1000, MAX_KILOBYTES / 4))


@contextmanager
def huge_tables(scene: Scene) -> Iterator[None]:
    """One that is refused, and then the largest that is not."""
    author, seconds = scene.visitor(scene.instructor), []

    def preview_both() -> None:
        started = time.monotonic()
        if "the limit is" in _preview(author, scene.course.pk, _table(rows=100_000)):
            seconds.append(time.monotonic() - started)
        _preview(author, scene.course.pk, _table(rows=2000))

    with over_and_over(preview_both, pause=1):
        yield
        eventually(lambda: seconds, PATIENCE)
    scene.figures.append(("Quickest refusal of 100,000 rows, ms", 1000 * min(seconds), None))


@contextmanager
def deeply_nested_formula_sheets(scene: Scene) -> Iterator[None]:
    author, path = scene.visitor(scene.instructor), reverse("exams:new_file", args=[scene.course.pk])

    def save(formula: str) -> None:
        source = f"title: Deep\nsections: [{{questions: newton-step, points: 1}}]\nformula_sheet: ${formula}$"
        assert "Bad LaTeX in the formula sheet" in author.ask(path, {"source": source, "revision": 0}).text

    formulas = ["{" * 8000 + "x" + "}" * 8000, r"\sqrt" * 8000 + " x", "(" * 60]
    with over_and_over(*(partial(save, formula) for formula in formulas), pause=1):
        yield


@contextmanager
def large_exports_uploaded_again_and_again(scene: Scene) -> Iterator[None]:
    """Each differs from the last, and so is converted anew."""
    author, path = scene.visitor(scene.instructor), reverse("questions:upload", args=[scene.course.pk])
    export, planned = mixed_export(20 if scene.short else 2000), list[bool]()

    def upload() -> None:
        reply = author.upload(path, {"files": SimpleUploadedFile(f"bank-{len(planned)}.xml", export)})
        assert reply.status == 200, f"An upload failed: {reply.status} {reply.text[:200]}"
        planned.append('name="agreed"' in reply.text)

    with over_and_over(upload, pause=1):
        yield
    scene.figures.append(("Exports converted meanwhile", sum(planned), None))


NUISANCES = [
    slow_questions_regraded,
    slow_questions_published_again_and_again,
    six_hanging_previews,
    dense_plots,
    huge_tables,
    deeply_nested_formula_sheets,
    large_exports_uploaded_again_and_again,
]


def _question(code: str = "") -> str:
    return (
        "---\ntitle: Twice\ntopic: probability/counting\nparameters:\n  n: {from: 10, to: 900}\n---\n"
        f"```python\nshown = 'Take <<n>>.'\n{code}\ntwice = integer(2 * n)\n\n"
        "def verify(n):\n    return {'twice': n + n}\n```\n<<shown>>\n\n## twice\nWhat is twice <<n>>?\n"
    )


def _table(rows: int) -> str:
    return _question(f"shown = table([[row, 1] for row in range({rows})])")


def _preview(author: Visitor, course_id: int, source: str) -> str:
    """The page, or nothing if it is too long in coming."""
    try:
        reply = author.ask(reverse("questions:preview_draft", args=[course_id, "draft"]), {"source": source})
    except TimeoutError:
        return ""
    assert reply.status == 200, f"A preview failed: {reply.status} {reply.text[:200]}"
    return reply.text


def _publish(scene: Scene, slug: str, source: str) -> None:
    from django.db import connection

    from questions.versions import publish

    publish(scene.course, slug, source, trusted=False)
    connection.close()  # it may be a passing thread's


@contextmanager
def _withdrawn_afterwards(scene: Scene) -> Iterator[None]:
    try:
        yield
    finally:
        scene.course.question_set.update(is_withdrawn=True)


def _queued() -> int:
    from mockterm.celery import app

    with app.connection_for_write() as broker:
        return int(broker.default_channel.queue_declare("bulk").message_count)
