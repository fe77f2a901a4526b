from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from predictor.sense.errors import SenseError
from predictor.sense.files.home import home


def prepare_database() -> None:
    """Create or upgrade the tables. The lock lets several processes start at once."""
    try:
        with FileLock(home() / "migrate.lock"):
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except DatabaseError as error:
        raise SenseError(f"Could not open the database: {error}") from error
