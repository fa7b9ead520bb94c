"""The optional fields of requests that an older registry refuses. Each is named as in `whoami`'s features."""

from functools import cache
from typing import Any

from msgspec.structs import FieldInfo, fields, replace

from workreg_contracts.errors import WorkError
from workreg_contracts.operations import ROLLED_UP_AREAS, Operation, RequestT

_AREA_LISTS = ("areas", "declared_areas", "observed_areas")


def used(op: Operation[RequestT, Any], request: RequestT) -> set[str]:
    """Returns the features that the registry needs in order to take this request as it is."""
    features = {name for name, field in _fields(op).items() if getattr(request, field.name) != field.default}
    if any(area.rolled_up for name in _AREA_LISTS for area in getattr(request, name, None) or ()):
        features.add(ROLLED_UP_AREAS)
    return features


def without(features: set[str], op: Operation[RequestT, Any], request: RequestT) -> RequestT:
    defaults = {field.name: field.default for name, field in _fields(op).items() if name in features}
    for name in _AREA_LISTS if ROLLED_UP_AREAS in features else ():
        if areas := getattr(request, name, None):
            defaults[name] = [replace(area, rolled_up=False) for area in areas]
    return replace(request, **defaults) if defaults else request


def refused(op: Operation[Any, Any], error: WorkError) -> set[str]:
    """Returns the feature that this error shows the registry to lack, if it shows one."""
    if error.message.endswith("]: unknown field `rolledUp`"):
        return {ROLLED_UP_AREAS}
    return {f"{op.name}.{name}" for name in op.later_fields if error.message == f"unknown field `{name}`"}


@cache
def _fields(op: Operation[Any, Any]) -> dict[str, FieldInfo]:
    later = (field for field in fields(op.request) if field.encode_name in op.later_fields)
    return {f"{op.name}.{field.encode_name}": field for field in later}
