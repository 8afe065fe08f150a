"""Which column holds what, by the titles that learning systems and registrars use."""

import re
import unicodedata
from collections.abc import Sequence

from courses.roster.person import EMAIL

# Where a file has several titles of one kind, the earliest here wins.
TITLES = {
    "name": "full name, student name, name, student, sortable name, display name, names, students, "
    "participant, learner, vollständiger name, nom complet, nombre completo, nom, nombre, naam",
    "first_name": "first name, given name, given names, forename, forenames, first, preferred name, "
    "vorname, prénom, voornaam",
    "last_name": "last name, surname, family name, last, nachname, nom de famille, apellidos, apellido, "
    "achternaam",
    "email": "email, email address, student email, university email, school email, primary email, emails, "
    "mail, email adresse, adresse de courriel, adresse email, courriel, dirección de correo, "
    "correo electrónico, correo, emailadres",
    "login": "sis login id, username, login, login id, login name, net id, ccid, utorid, uid, anmeldename, "
    "benutzername, nom d'utilisateur, nombre de usuario, gebruikersnaam",
    "student_id": "sis user id, org defined id, student id, student id number, student number, student no, "
    "id number, sis id, sid, uin, emplid, matriculation number, registration number, "
    "matrikelnummer, id nummer, numéro d'identification, número de id, studentnummer, user id, id",
    "section": "section, sections, section name, class section, groups, group, child course id, lab section, "
    "tutorial group, gruppen, gruppe, groupes, groupe, grupos, grupo",
    "role": "role, roles, course role, role name, rolle, rollen, rol",
}


def squeezed(title: str) -> str:
    """Without case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", title).casefold())


_KNOWN = {field: [squeezed(title) for title in titles.split(",")] for field, titles in TITLES.items()}


def find_columns(cells: Sequence[str]) -> dict[str, int]:
    """The place of each field, if this row is a header."""
    if any(EMAIL.fullmatch(cell.strip()[:300]) for cell in cells):
        return {}
    titles = [squeezed(cell) for cell in cells]
    if "sisloginid" in titles:  # Canvas's "ID" is its own number for a user, not the university's
        titles = ["" if title == "id" else title for title in titles]
    columns = {}
    for field, known in _KNOWN.items():
        if title := next((title for title in known if title in titles), None):
            columns[field] = titles.index(title)
    return columns if columns.keys() - {"section", "role"} else {}
