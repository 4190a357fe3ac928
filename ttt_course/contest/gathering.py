"""A program made of a player from a notebook, and all that it uses.

Each value is written as it is now. The line that made it is no guide: what that line used may
have changed since, and so may the value.
"""

import ast
import inspect
import pickle
import sys
from collections import namedtuple
from functools import cache
from math import isfinite
from textwrap import indent
from typing import Any

import numpy as np

from ..checking.values import plain
from ..errors import Refusal
from ..stand_ins import STAND_IN, working
from .entrants import CHAMPION
from .sources import class_source, function_source, globals_in, imports_of, is_a_method

_MOST_VALUES = 200_000
_RESTORED = '''\
def restored(make, arguments, state=None, items=None, pairs=None):
    """An object as it was in the notebook, from the parts that pickle would keep."""
    from copy import _reconstruct

    return _reconstruct(None, None, make, arguments, state, items, pairs)'''


class PlayersFile:
    def __init__(self, player: Any, variables: dict[str, Any]) -> None:
        self._variables = variables
        self._imports: set[str] = set()
        self._statements: list[str] = []  # Each comes after what it needs.
        self._taken: set[str] = set()
        self._makers = self._values = 0
        # A value goes by its first name. IPython has its own for a cell's value, such as _7.
        self._names = {id(variables[n]): n for n in reversed(variables) if not n.startswith("_")}
        champion = self._writable("The player", player)
        if champion != CHAMPION and CHAMPION in self._taken:
            raise Refusal(f"It uses another function called {CHAMPION}. Give that a new name.")
        self._statements += [f"{CHAMPION} = {champion}"] * (champion != CHAMPION)

    def __str__(self) -> str:
        # Without the first, a type hint could not name what comes later in the file.
        imports = "\n".join(["from __future__ import annotations", *sorted(self._imports)])
        return "\n\n\n".join([imports, *dict.fromkeys(self._statements)]) + "\n"

    def _take(self, name: str) -> None:
        if name in self._taken or name not in self._variables:
            return
        self._taken.add(name)
        if (value := self._variables[name]) is working:
            raise Refusal("It calls working inside a function. There, use your own answer's name.")
        if imports := set(imports_of(name, value)):
            self._imports |= imports
        elif source := self._definition(name, value):
            self._add(source)
            self._statements += self._changes(name, value)
        else:
            self._statements.append(f"{name} = {self._writable(name, value)}")

    def _writable(self, name: str, value: Any) -> str:
        try:
            return self._written(value, name)
        except (TypeError, AttributeError, RecursionError, pickle.PicklingError):
            raise Refusal(
                f"{name} holds something that cannot be written down. Make that inside the "
                "player, or keep it in plain lists and dictionaries."
            ) from None

    def _add(self, source: str) -> None:
        now, later = globals_in(source)
        for name in now:
            self._take(name)
        self._statements.append(source)
        for name in later:
            self._take(name)

    def _definition(self, name: str, value: Any) -> str:
        """The def or class that makes this very value under this name, if there is one."""
        if not callable(value) or getattr(value, "__qualname__", "") != name:
            return ""
        if inspect.isclass(value):
            return class_source(value)
        if not self._is_own(function := inspect.unwrap(value)):
            return ""
        node, source = function_source(function.__code__)
        return source if bool(node.decorator_list) == (function is not value) else ""

    def _changes(self, name: str, value: Any) -> list[str]:
        """Lines that set what the text of a function or a class does not settle."""
        if inspect.isclass(value):
            members = {
                key: one
                for key, one in vars(value).items()
                if (type(one) in (bool, int, float, str, list, tuple, set, dict) and key[0] != "_")
                or (self._is_own(one) and not is_a_method(one, value))
            }
        elif inspect.isfunction(value):
            defaults = {key: getattr(value, key) for key in ("__defaults__", "__kwdefaults__")}
            members = {key: one for key, one in vars(value).items() if key != "__wrapped__"}
            members |= {key: one for key, one in defaults.items() if one}
        else:
            return []
        return [f"{name}.{key} = {self._written(one)}" for key, one in members.items()]

    def _is_own(self, value: Any) -> bool:
        return inspect.isfunction(value) and value.__globals__ is self._variables

    def _written(self, value: Any, own_name: str = "") -> str:
        """An expression that makes the value again."""
        self._values += 1
        if self._values > _MOST_VALUES:
            raise Refusal(f"It holds over {_MOST_VALUES:,} values. Empty any cache that it has.")
        if type(value := plain(value)) is float and not isfinite(value):
            return f'float("{value}")'
        if type(value) in (type(None), bool, int, float, str, bytes):
            return repr(value)
        if inspect.isfunction(value) and value.__name__.startswith(STAND_IN):
            raise Refusal(
                f"It uses the kit's stand-in for {value.__name__.removeprefix(STAND_IN)}. Once "
                "that exercise has passed, run the cells between it and this one again."
            )
        if self._variables.get(name := str(getattr(value, "__name__", ""))) is not value:
            name = self._names.get(id(value), own_name)
        if name != own_name:
            self._take(name)
            return name
        return self._built(value)

    def _built(self, value: Any) -> str:
        if type(value) is dict:
            pairs = (f"{self._written(key)}: {self._written(value[key])}" for key in value)
            return f"{{{', '.join(pairs)}}}"
        if type(value) in (list, tuple, set, frozenset):
            items = f"[{', '.join(map(self._written, value))}]"
            return items if type(value) is list else f"{type(value).__name__}({items})"
        if type(value) is np.ndarray:
            return f'{self._imported(np.array)}({self._written(value.tolist())}, "{value.dtype}")'
        if self._is_own(value) or (inspect.isfunction(value) and value.__closure__):
            return self._made(value)
        if isinstance(value, type(cache(len))):
            return f"{self._imported(cache)}({self._written(value.__wrapped__)})"
        if inspect.isclass(value) or inspect.isfunction(value):
            return self._imported(value)
        if isinstance(parts := value.__reduce_ex__(2), str):
            return self._imported(value)
        self._statements.append(_RESTORED)
        parts = [*parts[:3], *(one and list(one) for one in parts[3:])]
        return f"restored({', '.join(map(self._written, parts))})"

    def _imported(self, value: Any) -> str:
        name = value.__name__
        module = pickle.whichmodule(value, name)  # type: ignore[attr-defined]
        if module == "__main__" and hasattr(value, "_fields"):
            return f"{self._imported(namedtuple)}({name!r}, {value._fields})"
        if module == "__main__":
            raise Refusal(
                f"It uses a class {name} that is not the one on the page. Write {name} with "
                "class, in a cell that has no %%time. Run that, and then the cells that use it."
            )
        if getattr(sys.modules[module], name, None) is not value:
            raise pickle.PicklingError
        self._imports.add(f"from {module} import {name} as _{name}")
        return f"_{name}"

    def _made(self, function: Any) -> str:
        """A call of a new function, which gives this one the variables that it remembers."""
        code, (node, _) = function.__code__, function_source(function.__code__)
        values = (cell.cell_contents for cell in function.__closure__ or ())
        remembered = dict(zip(code.co_freevars, values, strict=True))
        name = next((key for key in remembered if remembered[key] is function), "made")
        remembered.pop(name, None)
        node.name, node.decorator_list = name, []
        node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
        text = f"{name} = " * isinstance(node, ast.Lambda) + ast.unparse(node)
        body = "\n".join([text, *self._changes(name, function), f"return {name}"])
        self._makers += 1
        maker = f"make_{code.co_name.strip('<>')}_{self._makers}"
        self._add(f"def {maker}({', '.join(remembered)}):\n{indent(body, '    ')}")
        return f"{maker}({', '.join(map(self._written, remembered.values()))})"
