from predictor.models.job import Job, Worker
from predictor.models.media import MediaFile
from predictor.models.stimuli import Item, NgramRating, Option, Question, StimulusSet
