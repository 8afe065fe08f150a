"""Which tab of the header is current on each page of a course, by the name of the page's URL."""

from django.urls import ResolverMatch

TAB_OF_NAMESPACE = {
    "campus": "results",
    "courses": "people",
    "exams": "exams",
    "next_term": "settings",
    "practice": "practice",
    "questions": "questions",
    "review": "results",
}
# The pages that are not under their namespace's tab.
TAB_OF_PAGE = {
    "courses:settings": "settings",
    "practice:assignment": "exams",
    "exams:multipliers": "people",
    "practice:home": "home",
    "practice:syllabus": "questions",
    "review:adjust": "marking",
    "review:answered_queries": "marking",
    "review:ask": "marking",
    "review:late_text": "marking",
    "review:mark_written": "marking",
    "review:marking": "marking",
    "review:own_queries": "marking",
    "review:query": "marking",
    "review:retry": "marking",
    "review:retry_all": "marking",
    "review:take_back": "marking",
    "review:undo_written": "marking",
    "review:withdraw": "marking",
    "review:written": "marking",
    "review:regrade": "questions",
    "review:regrade_detail": "questions",
    "review:steer_regrade": "questions",
    "review:undo_regrade": "questions",
}


def tab_of(match: ResolverMatch) -> str:
    return TAB_OF_PAGE.get(match.view_name) or TAB_OF_NAMESPACE.get(match.namespace, "")
