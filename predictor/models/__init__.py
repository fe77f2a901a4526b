from predictor.models.job import Job, Worker
from predictor.models.stimuli import NgramRating, Option, Question, StimulusSet
