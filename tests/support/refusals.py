from contextlib import contextmanager

import pytest

from workreg import WorkError


@contextmanager
def refused(status, code, saying=""):
    """`code` is the last part of the error's code."""
    with pytest.raises(WorkError) as caught:
        yield
    error = caught.value
    assert (error.status, error.code.rpartition(".")[2]) == (status, code), error
    assert saying in error.message
