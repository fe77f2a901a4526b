"""Step 6: people answer questions about the stimuli. `analysis.stats` goes on from there."""

from predictor.sense.questions.choose import CHOOSE
from predictor.sense.questions.task import Asked, Task

TASKS: dict[str, Task] = {task.name: task for task in [CHOOSE]}
