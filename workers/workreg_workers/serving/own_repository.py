"""Holds the key of a CI job to its own repository, in every operation."""

from msgspec.structs import replace

from workreg_contracts.errors import Code, WorkError
from workreg_contracts.requests import Request
from workreg_rules.items import validation
from workreg_rules.organisation.organisation import Organisation


def confined(org: Organisation, only_repo: str, request: Request) -> Request:
    """Refuses a request that names another repository, and narrows one that asks about all of them.

    An operation that names an item instead is covered by visibility: the key sees only this repository.
    """
    if "repo" not in request.__struct_fields__:
        return request
    if (named := getattr(request, "repo", None)) is None:
        return replace(request, repo=only_repo)
    if validation.admit_repo(org, named) != only_repo:
        raise WorkError(Code.FORBIDDEN, f"repo: this key is good only for {only_repo}")
    return request
