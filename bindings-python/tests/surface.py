"""Prints the package's public names and signatures, apart from the generated ones. It needs no build."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "python" / "planward"
# The modules of what `planward` exports, and of the types that those refer to.
MODULES = ["_error.py", "_repository.py", "_bridge.py", "_callbacks.py", "_json.py"]
REFERRED_TO = {"CoreObject", "Ask", "Progress"}


def members(definition: ast.ClassDef) -> list[str]:
    lines = []
    for member in definition.body:
        if isinstance(member, ast.AnnAssign):
            lines.append(ast.unparse(member))
        elif isinstance(member, ast.FunctionDef) and is_public(member.name):
            lines.append(signature(member))
    stored = (node for node in ast.walk(definition) if isinstance(node, ast.Attribute))
    return lines + [node.attr for node in stored if isinstance(node.ctx, ast.Store) and is_public(node.attr)]


def signature(function: ast.FunctionDef) -> str:
    returns = ast.unparse(function.returns) if function.returns else "?"
    return f"def {function.name}({ast.unparse(function.args)}) -> {returns}"


def is_public(name: str) -> bool:
    return not name.startswith("_") or name.endswith("__")


def statements(module: str) -> list[ast.stmt]:
    return ast.parse((PACKAGE / module).read_text(encoding="utf-8")).body


def main() -> None:
    entry = statements("__init__.py")[1:]
    print(*map(ast.unparse, entry), sep="\n")
    imports = (statement for statement in entry if isinstance(statement, ast.ImportFrom))
    names = REFERRED_TO | {alias.name for statement in imports for alias in statement.names}
    for statement in (statement for module in MODULES for statement in statements(module)):
        if isinstance(statement, ast.ClassDef) and statement.name in names:
            bases = ", ".join(map(ast.unparse, [*statement.bases, *statement.keywords]))
            print(f"\nclass {statement.name}({bases}):", *members(statement), sep="\n    ")
        elif isinstance(statement, ast.FunctionDef) and statement.name in names:
            print(f"\n{signature(statement)}")
        elif isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) in names:
            print(f"\n{ast.unparse(statement)}")


if __name__ == "__main__":
    main()
