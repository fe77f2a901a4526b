"""The pages of a QSF and their order, in the active language."""

from itertools import count
from typing import Any

from analysis.formats.qualtrics import layout
from analysis.formats.qualtrics import qsf_parts as parts
from analysis.formats.qualtrics.layout import Numbered
from analysis.formats.qualtrics.qsf_consent import consent_markup
from analysis.formats.qualtrics.qsf_endings import completion_url, without_secret
from analysis.formats.qualtrics.qsf_parts import Json, stable_id
from analysis.formats.qualtrics.question_types import type_of
from sense_study.survey.language import say
from sense_study.survey.models import Study
from sense_study.survey.models.consent import ADULT
from sense_study.survey.recruitment.recruiters import PLATFORMS
from sense_study.survey.running.content import background_questions


class Flow:
    """Questions, the blocks that hold them, and the `root` that leads through those."""

    def __init__(self, survey_id: str, study: Study, items: list[Numbered]) -> None:
        self.id, self.study, self.items = survey_id, study, items
        self.background = background_questions(study.background_questions)
        self.questions: list[Json] = []
        self.blocks: list[Json] = []
        # The CSV's ids come first; these number the rest.
        self._flow_numbers = count(len(layout.randomisers(items)) + 3)
        self._text_numbers = count(2 * len(items) + len(self.background) + 2)
        nodes, last = self._flow(), next(self._flow_numbers) - 1
        self.root = {"Type": "Root", "FlowID": "FL_1", "Flow": nodes, "Properties": {"Count": last}}
        self._block("Trash / Unused Questions", [], "Trash")

    def _flow(self) -> list[Json]:
        study = self.study
        recruiter_id = parts.embedded_field(PLATFORMS[study.recruiter].parameter)
        way_out, way_back = without_secret(study, study.no_consent_url), completion_url(study)
        declined = f"{say('ending.declined.heading')}\n\n{say('ending.declined.lead')}"
        return [
            self._node("EmbeddedData", EmbeddedData=[recruiter_id]),
            self._consent(),
            self._node(
                "Branch",
                Description="No consent",
                BranchLogic=parts.unless_first_choice(layout.CONSENT_ID),
                Flow=[self._page("NoConsent", declined), self._end(way_out)],
            ),
            self._page("Instructions", study.instructions),
            self._trials(),
            *self._background(),
            self._page("Debrief", f"{say('qualtrics.unsent')}\n\n{study.debrief}"),
            self._end(way_back) if way_back else self._node("EndSurvey"),
        ]

    def _node(self, kind: str, **more: Any) -> Json:
        return {"Type": kind, "FlowID": f"FL_{next(self._flow_numbers)}", **more}

    def _block(self, name: str, questions: list[Json], kind: str = "Standard") -> str:
        self.questions += questions
        block_id = stable_id("BL", f"{self.id} {len(self.blocks)}")
        entries = [{"Type": "Question", "QuestionID": q["QuestionID"]} for q in questions]
        self.blocks.append(
            {"Type": kind, "Description": name, "ID": block_id, "BlockElements": entries}
        )
        return block_id

    def _show(self, name: str, questions: list[Json]) -> Json:
        return self._node("Standard", ID=self._block(name, questions), Autofill=[])

    def _text(self, tag: str, markup: str) -> Json:
        qid = f"QID{next(self._text_numbers)}"
        return parts.question(qid, tag, markup, "DB", "TB", ChoiceOrder=[])

    def _page(self, name: str, text: str) -> Json:
        return self._show(name, [self._text(f"{name}Text", parts.as_html(text))])

    def _consent(self) -> Json:
        consent = self.study.consents.first()
        form, asked = consent_markup(consent), parts.as_html(say("consent.heading"))
        age = consent.stated_age if consent else ADULT
        answers = [say("consent.agree", age=age), say("consent.decline")]
        question = parts.choice(
            *(layout.CONSENT_ID, layout.CONSENT_TAG, asked, answers, "SAVR"),
            Validation=parts.forced(),
        )
        questions = [self._text("ConsentText", parts.unpiped(form)), question]
        return self._node("Block", ID=self._block("Consent", questions, "Default"), Autofill=[])

    def _trials(self) -> Json:
        def randomiser(flow_id: str, children: list[Json], shown: int) -> Json:
            node = {"Type": "BlockRandomizer", "FlowID": flow_id, "Flow": children}
            return node | {"SubSet": min(shown, len(children)), "EvenPresentation": True}

        each = self.study.questions_per_participant
        modalities = [
            randomiser(flow_id, [self._trial(item) for item in items], each)
            for flow_id, items in layout.randomisers(self.items).items()
        ]
        blocks = [*modalities, *map(self._check, range(1, self.study.attention_checks + 1))]
        return randomiser(layout.SHUFFLE_ID, blocks, len(blocks))

    def _trial(self, item: Numbered) -> Json:
        question = type_of(item.asked).payload(item.qid, item.tag)
        return self._show(item.block, [question, parts.timer(item.timer_id, item.timer_tag)])

    def _check(self, number: int) -> Json:
        tag, qid = layout.check_tag(number), f"QID{next(self._text_numbers)}"
        return self._show(tag, [type_of(self.study.stimuli.task.check_in(say)).payload(qid, tag)])

    def _background(self) -> list[Json]:
        questions = []
        for number, (text, answers) in enumerate(self.background, 1):
            tag, qid = layout.background_ids(self.items, number)
            questions.append(
                parts.choice(qid, tag, parts.as_html(text), answers, "SAVR")
                if answers
                else parts.question(qid, tag, parts.as_html(text), "TE", "SL")
            )
        return [self._show("Background", questions)] if questions else []

    def _end(self, url: str) -> Json:
        """An ending with options of its own overrides the survey's, so it must anonymise too.

        Decliners always have one, or a completion link added in Qualtrics would be theirs as well.
        """
        options = {"Advanced": "true", "AnonymizeResponse": "Yes"}
        options["SurveyTermination"] = "Redirect" if url else "DefaultMessage"
        if url:
            options["EOSRedirectURL"] = url
        return self._node("EndSurvey", EndingType="Advanced", Options=options)
