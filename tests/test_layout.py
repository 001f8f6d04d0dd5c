"""What holds for the source as a whole, beyond the import contracts."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for folder in ("core", "app")
    for path in (ROOT / folder).rglob("*.py")
}


def type_names(module):
    for node in module.body:
        if isinstance(node, ast.ClassDef):
            yield node.name.lstrip("_")
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            name = node.targets[0].id.lstrip("_")
            if name[:1].isupper() and not name.isupper():
                yield name


def test_no_two_types_share_a_name():
    places = defaultdict(list)
    for path, module in MODULES.items():
        for name in type_names(module):
            places[name].append(path)
    assert places["Alignment"] == ["core/wordweft/links.py"]
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_every_module_has_a_docstring():
    assert [path for path, module in MODULES.items() if not ast.get_docstring(module)] == []
