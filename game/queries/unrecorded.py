"""Mends a database that an earlier release left between a migration's commit and the note that it was applied."""

import logging

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

logger = logging.getLogger(__name__)

# A table's name and a column's.
Column = tuple[str, str]


def record_finished_migration() -> None:
    """It is the one, of those that could come next, whose new columns are all there. Any other can run again."""
    executor = MigrationExecutor(connection)
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    state = executor.loader.project_state(list(applied)) if applied else ProjectState()
    known = _columns_of(state)
    if not (unexplained := _columns_present(executor.loader.migrated_apps) - known):
        return
    for migration, _backwards in executor.migration_plan(graph.leaf_nodes()):
        parents = graph.node_map[migration.app_label, migration.name].parents
        if all(parent.key in applied for parent in parents):
            added = _columns_of(migration.mutate_state(state)) - known
            if added and added <= unexplained:
                executor.recorder.record_applied(migration.app_label, migration.name)
                logger.warning("An interrupted upgrade had applied %s without noting it. That is mended", migration)
                return


def _columns_of(state: ProjectState) -> set[Column]:
    return {
        (model._meta.db_table, str(field.column))
        for model in state.apps.get_models(include_auto_created=True)
        for field in model._meta.local_concrete_fields
    }


def _columns_present(apps: set[str]) -> set[Column]:
    """The database may also hold the tables of other programs."""
    look, prefixes = connection.introspection, tuple(f"{label}_" for label in (*apps, "django"))
    with connection.cursor() as cursor:
        tables = {name for name in look.table_names(cursor) if name.startswith(prefixes)} - {"django_migrations"}
        return {(table, column.name) for table in tables for column in look.get_table_description(cursor, table)}
