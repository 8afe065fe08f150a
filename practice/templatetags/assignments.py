from django import template

from practice.assignments.sheet import published_sheets

register = template.Library()
register.simple_tag(published_sheets)
