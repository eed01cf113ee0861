"""Which global names a piece of code reads, and which it binds."""

import ast
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_FUNCTIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass
class Names:
    """`reads` must come from earlier code. `calls` has what each function reads when it is run.

    `may_change` are those whose item is set, or whose method is called for its effect.
    """

    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)
    may_change: set[str] = field(default_factory=set)
    calls: dict[str, set[str]] = field(default_factory=dict)

    def visit(self, nodes: Iterable[ast.AST]) -> "Names":
        for node in nodes:
            self._visit(node)
        return self

    def _visit(self, node: ast.AST) -> None:
        match node:
            case ast.Name(name, ast.Load()):
                self.reads |= {name} - self.binds
            case ast.Name(name):
                self.binds.add(name)
            case ast.alias(name, None) | ast.alias(_, str(name)):
                self.imports.add(name.partition(".")[0])
                self.binds |= self.imports
            case ast.Assign(targets, value):
                self.visit([value, *targets])
            case ast.AugAssign(ast.Name(name) as target, _, value):
                self.visit([ast.Name(name, ast.Load()), value, target])
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) | ast.Subscript(
                ast.Name(name), _, ast.Store()
            ):
                self.may_change.add(name)
                self.visit(ast.iter_child_nodes(node))
            case _ if isinstance(node, _SCOPES):
                self._visit_scope(node)
            case _:
                self.visit(ast.iter_child_nodes(node))

    def _visit_scope(self, scope: ast.AST) -> None:
        inner = Names().visit(ast.iter_child_nodes(scope))
        arguments = {node.arg for node in ast.walk(scope) if isinstance(node, ast.arg)}
        free = inner.reads - inner.binds - arguments
        self.reads |= free - self.binds
        if isinstance(scope, _FUNCTIONS):
            self.binds.add(scope.name)
            self.calls[scope.name] = free


@lru_cache(maxsize=256)
def names_in(code: str) -> Names:
    """Code that does not parse has none."""
    try:
        return Names().visit(ast.parse(code).body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names()


def digest(text: str, occurrence: int = 1) -> str:
    """The id of a cell that has no name. It also shows whether the cell has been edited."""
    return hashlib.sha256(f"{occurrence} {text}".encode(errors="replace")).hexdigest()[:10]
