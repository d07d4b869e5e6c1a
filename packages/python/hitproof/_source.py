"""Writes the test that a finding prints."""

from __future__ import annotations

import inspect
import json
import sys
from collections.abc import Mapping
from functools import reduce
from types import FrameType, ModuleType
from typing import Any

from ._kinds import Kinds


def template(door: str, code: object, shapes: Kinds, options: Mapping[str, Any]) -> str:
    """The binary fills in `{name}` and `{saved}`."""
    scope = callers_frame().f_globals
    is_default = shapes in ("", "rect", "rect-rect")
    arguments = [_spelled(code, scope, "YOUR_CODE")] + ([] if is_default else [json.dumps(shapes)])
    arguments += [f"{key}={_spelled(value, scope, f'YOUR_{key.upper()}')}" for key, value in options.items()]
    return (
        "def test_{name}():\n"
        "    case = r'''{saved}'''\n"
        f"    hitproof.{door}({', '.join(arguments)}).replay(case).check()"
    )


def callers_frame() -> FrameType:
    """The nearest frame outside this package."""
    frame = sys._getframe()
    while frame.f_back and _is_ours(frame.f_globals):
        frame = frame.f_back
    return frame


def _is_ours(scope: Mapping[str, Any]) -> bool:
    # A check is refined through `dataclasses.replace`.
    return bool(scope.get("__package__") == __package__ or scope.get("__name__") == "dataclasses")


def _spelled(value: object, scope: Mapping[str, Any], otherwise: str) -> str:
    """An expression that gives the value in the caller's file."""
    if not callable(value):
        return repr(value)
    path = getattr(value, "__qualname__", "").split(".")
    for name, owner in list(scope.items()):
        if not name.isidentifier():
            continue
        if owner is value:
            return name
        inner = path if isinstance(owner, ModuleType) else path[1:] if isinstance(owner, type) else []
        if inner and reduce(lambda it, part: inspect.getattr_static(it, part, None), inner, owner) is value:
            return ".".join([name, *inner])
    return path[-1] if path[-1].isidentifier() else otherwise
