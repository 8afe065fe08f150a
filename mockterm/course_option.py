"""The --course option, for commands that work on one course of a site."""

from typing import TYPE_CHECKING

import click

from mockterm.startup import load_django, require_site

if TYPE_CHECKING:
    from courses.models import Course

course_option = click.option(
    "--course",
    "course_id",
    type=int,
    help="The number after /courses/ in its address. Leave it out to list the courses.",
)


def find_course(course_id: int | None) -> "Course":
    load_django()
    require_site()
    from courses.models import Course

    courses = Course.objects.filter(deletion_touched_at=None).in_bulk()
    if course_id is None or course_id not in courses:
        listed = [f"  --course {number}  {course}" for number, course in sorted(courses.items())]
        raise click.ClickException(
            "\n".join(["Choose a course:", *listed]) if listed else "There are no courses."
        )
    return courses[course_id]
