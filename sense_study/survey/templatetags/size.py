from django import template

from sense_study.survey.studies.sizing import size_note

register = template.Library()
register.simple_tag(size_note)
