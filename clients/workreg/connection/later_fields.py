"""The optional fields of requests that an older registry refuses. Each is named as in `whoami`'s features."""

from functools import cache
from operator import attrgetter
from typing import Any

from msgspec.structs import FieldInfo, fields, replace

from workreg_contracts.areas import Area
from workreg_contracts.errors import WorkError
from workreg_contracts.operations import AREA_DIGESTS, ROLLED_UP_AREAS, Operation, RequestT

_AREA_LISTS = ("areas", "declared_areas", "observed_areas")
_NAMES_IN_AREAS = {
    ROLLED_UP_AREAS: ("rolledUp",),
    AREA_DIGESTS: ("digests", "anchors", "result", "change", "fileKind"),
}
_IN_AREAS = {
    feature: {field.name: field.default for field in fields(Area) if field.encode_name in names}
    for feature, names in _NAMES_IN_AREAS.items()
}


def used(op: Operation[RequestT, Any], request: RequestT) -> set[str]:
    """Returns the features that the registry needs in order to take this request as it is."""
    features = {name for name, field in _fields(op).items() if getattr(request, field.name) != field.default}
    areas = [area for name in _AREA_LISTS for area in getattr(request, name, None) or ()]
    for feature, names in _IN_AREAS.items():
        if any(any(map(attrgetter(name), areas)) for name in names):
            features.add(feature)
    return features


def without(features: set[str], op: Operation[RequestT, Any], request: RequestT) -> RequestT:
    defaults = {field.name: field.default for name, field in _fields(op).items() if name in features}
    of_areas = {name: value for feature in features for name, value in _IN_AREAS.get(feature, {}).items()}
    for name in _AREA_LISTS if of_areas else ():
        if areas := getattr(request, name, None):
            defaults[name] = [replace(area, **of_areas) for area in areas]
    return replace(request, **defaults) if defaults else request


def refused(op: Operation[Any, Any], error: WorkError) -> set[str]:
    """Returns the feature that this error shows the registry to lack, if it shows one."""
    for feature, names in _NAMES_IN_AREAS.items():
        if error.message.endswith(tuple(f"]: unknown field `{name}`" for name in names)):
            return {feature}
    return {f"{op.name}.{name}" for name in op.later_fields if error.message == f"unknown field `{name}`"}


@cache
def _fields(op: Operation[Any, Any]) -> dict[str, FieldInfo]:
    later = (field for field in fields(op.request) if field.encode_name in op.later_fields)
    return {f"{op.name}.{field.encode_name}": field for field in later}
