"""`select_related` for a prepared query, which can only give one model or plain columns."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model

M = TypeVar("M", bound=Model)


class Joined(Generic[M]):
    """A model with the rows at these paths, each named after the one that it hangs on. `defer` takes fields' names."""

    def __init__(self, model: type[M], *paths: str, defer: Collection[str] = ()) -> None:
        self._models: dict[str, Any] = {"": model}
        for path in paths:
            parent, _, name = path.rpartition("__")
            self._models[path] = self._models[parent]._meta.get_field(name).related_model
        self._fields = {
            path: [field.attname for field in one._meta.concrete_fields if field.name not in defer]
            for path, one in self._models.items()
        }
        self.columns = [f"{path}__{name}" if path else name for path, names in self._fields.items() for name in names]

    def read(self, row: Sequence[Any]) -> M:
        """From a row that begins with the `columns`."""
        values, found = iter(row), dict[str, Any]()
        for path, names in self._fields.items():
            found[path] = one = self._models[path].from_db(DEFAULT_DB_ALIAS, names, list(islice(values, len(names))))
            if path and one.pk is not None:
                parent, _, name = path.rpartition("__")
                setattr(found[parent], name, one)
        whole: M = found[""]
        return whole
