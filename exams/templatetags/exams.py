from django import template

from exams.previews import preview_token
from exams.times import in_words

register = template.Library()
register.filter("in_words", in_words)
register.filter("preview_token", preview_token)
