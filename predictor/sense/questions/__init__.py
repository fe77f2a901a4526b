"""Step 6: people answer questions about the stimuli. `analysis.stats` goes on from there."""

from predictor.sense.questions.best_worst import BEST_WORST, BestWorst
from predictor.sense.questions.choose import CHOOSE, Choose
from predictor.sense.questions.scale import Scale
from predictor.sense.questions.task import Asked, Task

TASKS: dict[str, type[Task]] = {task.name: task for task in (Choose, BestWorst, Scale)}
