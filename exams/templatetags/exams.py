from django import template

from exams.symbols import symbols_for
from exams.times import in_words

register = template.Library()
register.filter("in_words", in_words)
register.filter("symbols", symbols_for)
