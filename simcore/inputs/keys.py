"""A game's settings as dotted keys, such as `points.first`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from simcore.inputs.values import Kind, alternatives, fold, kind_of


@dataclass(frozen=True)
class Key:
    path: tuple[str, ...]
    kind: Kind
    field: FieldInfo

    def __str__(self) -> str:
        return ".".join(self.path)


@cache
def keys_of(settings: type[BaseModel]) -> dict[str, Key]:
    """Every key, in the schema's order, by its folded name."""
    return {fold(str(key)): key for key in _keys(settings, (), FieldInfo())}


def setting_at(settings: BaseModel, key: Key) -> Any:
    return reduce(_child, key.path, settings)


def with_values(current: Any, values: Mapping[tuple[str, ...], Any]) -> Any:
    """Data to validate: what was given for `current`, and these values. None restores a default."""
    if () in values:
        return values[()]
    if isinstance(current, BaseModel):
        fields = type(current).model_fields
        data = {fields[name].alias or name: getattr(current, name) for name in current.model_fields_set}
    else:
        data = dict(current or {})
    for step in dict.fromkeys(path[0] for path in values):
        below = {path[1:]: value for path, value in values.items() if path[0] == step}
        data[step] = with_values(_child(current, step), below)
    return {step: value for step, value in data.items() if value is not None}


def _child(parent: Any, step: str) -> Any:
    if isinstance(parent, BaseModel):
        fields = type(parent).model_fields.items()
        return getattr(parent, next(name for name, field in fields if (field.alias or name) == step))
    return None if parent is None else parent.get(step)


def _keys(annotation: Any, path: tuple[str, ...], field: FieldInfo) -> Iterator[Key]:
    main = alternatives(annotation)[0]
    if get_origin(main) in (dict, Mapping):
        names, inner = get_args(main)
        for name in kind_of(names).choices:
            yield from _keys(inner, (*path, name), field)
    elif isinstance(main, type) and issubclass(main, BaseModel):
        for name, member in main.model_fields.items():
            yield from _keys(member.annotation, (*path, member.alias or name), member)
    else:
        yield Key(path, kind_of(annotation), field)
