"""What a platform says of someone, as a row of a roster."""

from html import unescape

from courses.roster.person import Person, problem_with, tidy


def described(**details: str | None) -> Person:
    """Takes the fields of `Person`. One that a roster would refuse is left out, and keeps nobody out."""
    usable = {}
    for field, value in details.items():
        text = tidy(unescape(value or ""))  # Moodle's roster escapes names
        is_unknown_variable = text.startswith("$")
        if not is_unknown_variable and not problem_with(Person(name="Someone")._replace(**{field: text})):
            usable[field] = text
    person = Person(**usable)
    return person._replace(email=person.email.lower())


def name_in_private(subject: str) -> str:
    """For someone whose name the platform keeps to itself."""
    return f"Participant {tidy(subject)[:40]}"


def is_name_in_private(name: str) -> bool:
    return name.startswith(name_in_private(""))
