"""The participants' language: what the pages say, and a researcher's own wording of it."""

from sense_study.survey.language.active import Wording, check_of, say, speaking, written_date
from sense_study.survey.language.codes import SHIPPED, check_code, is_shipped
