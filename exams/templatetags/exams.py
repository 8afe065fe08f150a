from django import template

from exams.times import in_words

register = template.Library()
register.filter("in_words", in_words)
