import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.roster.person import Person
from courses.roster.reader import read_roster
from courses.sheets.sheet import MAX_BYTES, MAX_ROWS, BadFile
from mockterm.cli import main
from tests.support.rosters import GRADEBOOKS, ods, workbook

ZOE = Person("Zoë Sample", "z@example.edu", "", "0012")
PLAIN = "Name,Email,Student ID\nZoë Sample,z@example.edu,0012\n"


def people(data):
    return [entry.person for entry in read_roster(data if isinstance(data, bytes) else data.encode())]


@pytest.mark.parametrize("system", GRADEBOOKS)
def test_every_system_gives_the_same_three_students(system):
    assert [(person.name, person.student_id) for person in people(GRADEBOOKS[system])] == [
        ("Ana Example", "0010001"),
        ("Zoë Müller-Sample", "0010002"),
        ("Tom O'Specimen, Jr.", "0010003"),
    ]


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace(",", ";").replace("\n", "\r"),
        PLAIN.replace("ë", "e\u0308").replace(",", " , "),
        f'sep=,\nClass list\nSection,A1\n\n{PLAIN},,\n"Total",,\n',
        f"```csv\n{PLAIN}```\n",
        PLAIN + PLAIN,
        '"First name":"Last name":"ID number":"Email address":"Quiz: One"\nZoë:Sample:0012:z@example.edu:-\n',
        ods([["Class list"], [], ["Name", "Email", "ID"], ["Zoë Sample", ZOE.email, "0012"]]),
        'ID NUMBER ,Surname,E-Mail,First name,Notes\n="0012",Sample,Z@Example.edu,Zoë,x\n',
        "Vorname;Name;Matrikelnummer;E-Mail-Adresse\nZoë;Sample;0012;z@example.edu\n",
        'Student,ID,Email\n"Sample, Zoë",0012,Zoë Sample <z@example.edu>\n',
        workbook(
            [["Notes"]], [["Class list"], [], ["Name", "Email", "ID"], ["Zoë Sample", ZOE.email, "0012"]]
        ),
        workbook(
            [["ID", "Name", "Email"], [12, "Zoë Sample", ZOE.email]],
            change=lambda book: setattr(book.active["A2"], "number_format", "0000"),
        ),
    ],
    ids=lambda data: "",
)
def test_a_roster_reads_the_same_however_it_was_saved(data):
    assert people(data) == [ZOE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a@x.edu\n\nb@x.edu", [("", "a@x.edu"), ("", "b@x.edu")]),
        ("a@x.edu, b@x.edu;", [("", "a@x.edu"), ("", "b@x.edu")]),
        (
            '"Example, Ana" <A@x.edu>; Zoë Sample <z@x.edu>',
            [("Ana Example", "a@x.edu"), ("Zoë Sample", "z@x.edu")],
        ),
        ("1. Ana Example\n2. O'Specimen, Tom, Jr.", [("Ana Example",), ("Tom O'Specimen, Jr.",)]),
        ("0010001\tAna\tExample\taexample\ta@x.edu", [("Ana Example", "a@x.edu", "aexample", "0010001")]),
        ("Ana Example, a@x.edu, 0010001", [("Ana Example", "a@x.edu", "", "0010001")]),
        ("Students:\nAna <a@x.edu>", [("Ana", "a@x.edu")]),
        ('Student,ID\nAna,501\n"Student, Test",599', [("Ana", "", "", "501")]),
        ("Name\nExample, Ana", [("Ana Example",)]),
        ("Name,ID,Section\nAna,1,A1\nAna,1,Lab 2", [("Ana", "", "", "1", "A1, Lab 2")]),
        ("Student,ID,SIS Login ID\nAna,501,aexample", [("Ana", "", "aexample")]),
    ],
)
def test_a_pasted_list(text, expected):
    assert people(text) == [Person(*fields) for fields in expected]


def test_an_ods_file_as_libreoffice_packs_it():
    gap = '<table:table-row table:number-rows-repeated="{}"><table:table-cell/></table:table-row>'
    zoe = """<table:table-row>
        <table:table-cell><office:annotation><text:p>A note</text:p></office:annotation>
            <text:p>Zoë<text:s/><text:span>Sample</text:span></text:p></table:table-cell>
        <table:table-cell table:number-columns-repeated="2"/>
        <table:table-cell office:value-type="float" office:value="12"><text:p>0012</text:p></table:table-cell>
        <table:table-cell table:number-columns-repeated="16380"/></table:table-row>"""
    data = ods([["Name", "Email", "Login", "ID"], gap.format(3), zoe, gap.format(1_048_571)])
    assert read_roster(data) == [(5, Person("Zoë Sample", student_id="0012"))]


@pytest.mark.parametrize(
    ("rows", "columns", "message"),
    [
        (10**9, 1, "a sheet may have"),
        (1, 10**9, "a sheet may have"),
        (10**6, 999, "repeats"),
        ("x", 1, "damaged"),
    ],
)
def test_an_ods_file_cannot_repeat_itself_past_the_limits(rows, columns, message):
    cell = (
        f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>A</text:p></table:table-cell>'
    )
    with pytest.raises(BadFile, match=message):
        people(
            ods([["Name"], f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'])
        )


def test_a_long_list_of_sections_is_cut_short():
    groups = [f"Tutorial group {number}" for number in range(40)]
    in_one_row = people(f'Name,ID,Groups\nAna,1,"{", ".join(groups)}"')
    in_many_rows = people("Name,ID,Groups\n" + "".join(f"Ana,1,{group}\n" for group in groups))
    assert in_one_row == in_many_rows == [Person("Ana", "", "", "1", ", ".join(groups)[:149] + "…")]


def test_those_whose_roles_are_all_staffs_are_skipped():
    staff = [
        "Teacher",
        "Non-editing teacher",
        "TA",
        "TaEnrollment",
        "Teacher, Manager",
        "Trainer/in",
        "Observer",
    ]
    students = ["Student", "Student, Non-editing teacher", "Teilnehmer/in", "Learner", "Estudiante", ""]
    rows = "".join(f'{number},"{role}"\n' for number, role in enumerate(students + staff))
    assert [person.student_id for person in people(f"ID,Roles\n{rows}")] == list("012345")


def zipped(content):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("content.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (PLAIN + "\nAna,ana@,2", "Line 4: “ana@” is not an email"),
        ('Name,Email\n"Ana\nExample",a@x.edu\nTom,t', "Line 4: “t” is not an email"),
        (PLAIN + "Ana,a@x.edu,0012", "Line 3: the ID 0012 is on line 2 too"),
        (PLAIN + "Ana,a@x.edu,1.23457E+11", "Line 3: a spreadsheet has made the ID"),
        (PLAIN + "Ana,a@x.edu,#REF!", "Line 3: the ID is the spreadsheet error"),
        (PLAIN + "Example, Ana,a@x.edu,2", "Line 3: it has more cells"),
        (PLAIN + '"Ana,a@x.edu,2\nTom,t@x.edu,3', "Line 3: a quotation mark"),
        (PLAIN + "A" * 151, "Line 3: the name is longer"),
        ("Name,Section\nAna,A1\n,A2", "Line 3: it has no name"),
        ("Ana Example\nAna Example", "Line 2: Ana Example is on line 1 too"),
        ("Ana Example,A1,a@x.edu", "Line 1: it is not clear"),
        ("Imię;Poczta\nAna;a@x.edu", "Line 1: this looks like a header"),
        ("Student: Ana\nStudent: Tom", "Line 1: it is not clear"),
        ("", "nobody"),
        ("Name,Email\n", "nobody"),
        (b"\xd0\xcf\x11\xe0", "old format"),
        (b"\x89PNG" + bytes(50), "neither text nor"),
        (zipped("x"), "not an xlsx or ods workbook"),
        (workbook([["Name"], ["Ana"]], [["Name"], ["Tom"]]), "Several sheets"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_bad_roster_is_refused_with_its_cause(data, message):
    with pytest.raises(BadFile, match=message):
        people(data)


def test_the_limits():
    with pytest.raises(BadFile, match="more than 20,000 rows"):
        people("Name\n" + "Ana\n" * (MAX_ROWS + 1))
    for sprawling in ("\n" * 2_000_000, "Name,ID\nAna,1" + "," * 1_000):
        with pytest.raises(BadFile, match="a sheet may have 1,000 columns"):
            people(sprawling)
    with pytest.raises(BadFile, match="larger than 10 MB"):
        people(bytes(MAX_BYTES + 1))
    with pytest.raises(BadFile, match="unpacks to over 30 MB"):
        people(zipped(bytes(31_000_000)))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*',;\t\n\r"<>#@ \0', "Name", "Email", "ID", "Ana", "a@x.edu", "0012"])))
def test_whatever_is_read_has_something_to_go_by(pieces):
    with suppress(BadFile):
        assert all(person.label for person in people("".join(pieces)))


def test_the_command_prints_csv_that_it_reads_back_and_that_is_no_formula():
    printed = CliRunner().invoke(main, ["roster", "-"], input="Name,ID\n=A1+B1,007\n").stdout
    assert printed == "name,email,login,student_id,section\n'=A1+B1,,,007,\n"
    assert people(printed) == [Person("=A1+B1", student_id="007")]


def test_the_command_names_a_bad_line_and_prints_nobody():
    result = CliRunner().invoke(main, ["roster", "-"], input=PLAIN + "Ana,ana@,2")
    assert (result.exit_code, result.stdout, "Line 3" in result.stderr) == (1, "", True)


def test_the_command_loads_no_django():
    check = "import sys, mockterm.commands.roster; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
