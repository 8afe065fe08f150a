from exams.models.definition import (
    Accommodation,
    AnsweredOffer,
    Exam,
    PrintedQuestion,
    Printout,
    SectionWindow,
)
from exams.models.grades import AWAITS_STAFF, FINAL_SCORE, Adjustment, Grade, current_grades
from exams.models.sitting import GRACE, MAX_TRIES, WORKING, Answer, Attempt, Item, items_of, with_variants
from exams.models.worksheets import AssignedQuestion, Worksheet

__all__ = [
    "AWAITS_STAFF",
    "FINAL_SCORE",
    "GRACE",
    "MAX_TRIES",
    "WORKING",
    "Accommodation",
    "Adjustment",
    "Answer",
    "AnsweredOffer",
    "AssignedQuestion",
    "Attempt",
    "Exam",
    "Grade",
    "Item",
    "PrintedQuestion",
    "Printout",
    "SectionWindow",
    "Worksheet",
    "current_grades",
    "items_of",
    "with_variants",
]
