from sense_study.survey.models.audit import AuditEvent
from sense_study.survey.models.consent import ConsentVersion
from sense_study.survey.models.participant import Participant, RecruiterId, Trial
from sense_study.survey.models.recruitment import Credit, SpentId, Tally
from sense_study.survey.models.study import Membership, Study
