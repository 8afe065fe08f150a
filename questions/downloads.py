"""Gives a course's questions back as files."""

from courses.models import Course
from questions.availability import kept_for_exams
from questions.bank_search import built_in_question
from questions.bankfiles import as_zip
from questions.exams_only import LIST_NAME, write_list
from questions.models import Question, QuestionQuerySet, Version


def own_questions(course: Course) -> QuestionQuerySet:
    own = Question.objects.filter(course=course, is_withdrawn=False)
    return own.select_related("latest__question")


def version_to_download(latest: Version) -> Version:
    """The latest, unless that has failed and students get another, which may be the built-in one."""
    if not latest.problem:
        return latest
    question = latest.question
    dealer = question if question.current else built_in_question(question.slug)
    if dealer and dealer.current and not dealer.current.problem:
        return dealer.current
    return latest


def bank_as_zip(course: Course) -> bytes:
    files = {}
    for question in own_questions(course):
        version = question.latest and version_to_download(question.latest)
        if version and version.question_id == question.pk:
            files[question.file_path] = version.file
    if slugs := kept_for_exams(course):
        files[LIST_NAME] = write_list(slugs)
    return as_zip(files)


def exam_question_as_zip(slug: str, version: Version) -> bytes:
    """With the list that keeps it for exams wherever it is uploaded."""
    return as_zip({f"{slug}.md": version.file, LIST_NAME: write_list([slug])})
