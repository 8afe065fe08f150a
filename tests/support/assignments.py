from practice.drills.checks import request_check
from tests.support.bank import answer
from tests.support.exams import from_now


def source_of(question="two-suppliers", due=60, **settings):
    settings |= {"due": from_now(due).isoformat(), "sections": f"[{{questions: {question}, points: 12}}]"}
    return "title: Week 1\nkind: assignment\n" + "".join(f"{k}: {v}\n" for k, v in settings.items())


def change(assignment, **settings):
    assignment.source = source_of(**settings)
    assignment.save()


def ask(drill, part, text):
    answer(drill.attempt, **{part: text})
    return request_check(drill, drill.item.answers.filter(part=part).latest("pk"))
