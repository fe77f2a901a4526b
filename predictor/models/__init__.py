from predictor.models.job import Job, Worker
from predictor.models.stimuli import Item, NgramRating, Option, Question, StimulusSet
