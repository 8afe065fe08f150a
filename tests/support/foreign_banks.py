"""Small exports in the shapes that Moodle and Canvas write, and the steps of converting and marking one."""

import base64
import io
from fractions import Fraction
from xml.sax.saxutils import escape, quoteattr

from PIL import Image

from grading import mark
from questions.bankfiles import file_entries
from questions.checking.report import rendered
from questions.format.template import read_template
from questions.importers.conversion import convert
from questions.sandbox.jobs import DrawOne
from questions.sandbox.runner import run


def png(colour="red"):
    output = io.BytesIO()
    Image.new("RGB", (4, 4), colour).save(output, "PNG")
    return output.getvalue()


PNG_IN_BASE64 = base64.b64encode(png()).decode()


def tags(**fields):
    return "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())


def field(tag, text, inside="", style="html"):
    return f'<{tag} format="{style}"><text>{escape(text)}</text>{inside}</{tag}>'


def answer(text, percent=100, feedback="", **fields):
    inside = f"<text>{escape(str(text))}</text>{field('feedback', feedback)}{tags(**fields)}"
    return f'<answer fraction="{percent}" format="html">{inside}</answer>'


def datasets(**columns):
    definitions = ""
    for name, values in columns.items():
        items = "".join(tags(dataset_item=tags(number=n, value=value)) for n, value in enumerate(values, 1))
        definitions += tags(dataset_definition=tags(name=tags(text=escape(name)), dataset_items=items))
    return tags(dataset_definitions=definitions)


def moodle(kind, text, *inside, name="Sample", files="", style="html", **fields):
    start = tags(name=tags(text=escape(name))) + field("questiontext", text, files, style)
    return f'<question type="{kind}">{start}{"".join(inside)}{tags(**fields)}</question>'


def yes_or_no(text="Is it so?", *inside, **options):
    return moodle("multichoice", text, answer("Yes"), answer("No", 0), *inside, **options)


def category(path):
    return f'<question type="category">{tags(category=tags(text=path))}</question>'


def quiz(*questions):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>{"".join(questions)}</quiz>'.encode()


def material(text, style="text/html"):
    return f'<material><mattext texttype="{style}">{escape(text)}</mattext></material>'


def response(ident, labels, text="", attributes=""):
    """`labels` is the text of each, by its id."""
    listed = "".join(
        f'<response_label ident="{each}" {attributes}>{material(words, "text/plain")}</response_label>'
        for each, words in labels.items()
    )
    return f'<response_lid ident="{ident}">{material(text)}{tags(render_choice=listed)}</response_lid>'


def equals(value, ident="response1"):
    return f'<varequal respident="{ident}">{value}</varequal>'


def rule(condition, score=100, feedback=""):
    link = f'<displayfeedback linkrefid="{feedback}"/>' if feedback else ""
    return tags(respcondition=tags(conditionvar=condition) + (tags(setvar=score) if score else "") + link)


def canvas(kind, text, responses="", rules="", extra="", title="Sample", ident="1", **metadata):
    pairs = {"question_type": f"{kind}_question", **metadata}.items()
    fields = "".join(tags(qtimetadatafield=tags(fieldlabel=name, fieldentry=value)) for name, value in pairs)
    inside = tags(
        itemmetadata=tags(qtimetadata=fields), presentation=material(text) + responses, resprocessing=rules
    )
    return f'<item ident="{ident}" title={quoteattr(title)}>{inside}{extra}</item>'


def canvas_formula(text, lines, rows, tolerance="0", places=2, **options):
    """Each row is its variables, with its stored `answer`."""
    sets = ""
    for row in rows:
        values = "".join(f'<var name="{n}">{value}</var>' for n, value in row.items() if n != "answer")
        sets += tags(var_set=values + tags(answer=row["answer"]))
    formulas = f'<formulas decimal_places="{places}">{"".join(tags(formula=x) for x in lines)}</formulas>'
    details = tags(calculated=tags(answer_tolerance=tolerance) + formulas + tags(var_sets=sets))
    return canvas("calculated", text, extra=tags(itemproc_extension=details), **options)


def assessment(*items, title="Quiz", tag="assessment"):
    inside = f'<{tag} title="{title}">{tags(section="".join(items))}</{tag}>'
    return f'<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">{inside}</questestinterop>'.encode()


def outcomes_of(data, name="bank.xml", known=None):
    return convert([file_entries(name, io.BytesIO(data))], known or {}).outcomes


def outcome_of(question):
    [outcome] = outcomes_of(assessment(question) if question.startswith("<item") else quiz(question))
    return outcome


def values_in(outcome, parameter):
    return read_template(outcome.file.source).parameters[parameter].values


class Converted:
    """One question, with a variant that the sandbox has drawn and verified."""

    def __init__(self, question):
        outcome = outcome_of(question)
        assert outcome.file, outcome.refusal
        self.file, self.source = outcome.file, outcome.file.source
        self.caveats, self.notes = " ".join(self.file.template.caveats), " ".join(outcome.notes)
        [checked] = run(DrawOne(self.source, seed=0, verify=True, tries=1), trusted=True)
        self.content = checked.content
        images = {name: image.digest for name, image in self.file.images.items()}
        self.page = rendered(self.content, self.source, images)

    def mark(self, text, part="answer"):
        return mark(text, self.content.part(part).key)

    def scores(self, *texts, part="answer"):
        return [self.mark(text, part).score for text in texts]

    def ticking(self, *words, part="answer"):
        places = [self.content.part(part).offered.index(word) for word in words]
        return Fraction(self.mark(",".join(map(str, places)), part).score)
