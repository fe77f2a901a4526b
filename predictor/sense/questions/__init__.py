"""Step 6: people answer questions about the stimuli. `analysis.stats` goes on from there."""

from predictor.sense.errors import SenseError
from predictor.sense.questions.best_worst import BEST_WORST, BestWorst
from predictor.sense.questions.choose import CHOOSE, Choose
from predictor.sense.questions.scale import Scale
from predictor.sense.questions.task import Asked, Task

TASKS: dict[str, type[Task]] = {task.name: task for task in (Choose, BestWorst, Scale)}


def task_class(name: str, *options: str) -> type[Task]:
    """`options` are where the user gave the name."""
    if name not in TASKS:
        raise SenseError(f"There is no task {name!r}. Choose from {', '.join(TASKS)}.", *options)
    return TASKS[name]
