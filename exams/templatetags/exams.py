from django import template

from exams.definition.times import in_words
from exams.sitting.previews import preview_token

register = template.Library()
register.filter("in_words", in_words)
register.filter("preview_token", preview_token)
