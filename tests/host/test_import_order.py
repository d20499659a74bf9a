"""The host's imports run one way, in the order of the table in docs/architecture.md."""

import ast
import re
from graphlib import TopologicalSorter

from mupq.paths import ROOT

PACKAGE = ROOT / "mupq"
PARTS = {
    path.stem for path in PACKAGE.glob("[a-z]*") if path.suffix == ".py" or any(path.glob("*.py"))
}


def rows():
    section = (ROOT / "docs/architecture.md").read_text().split("## The host")[1].split("##")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return {name: row for row, cell in enumerate(cells) for name in re.findall(r"`(\w+)`", cell)}


def imports(part):
    """The other modules and packages of mupq that this one names."""
    names = set()
    for path in (*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                names |= {f"{node.module}.{each.name}" for each in node.names}
            elif isinstance(node, ast.Import):
                names |= {each.name for each in node.names}
    return {name.split(".")[1] for name in names if name.startswith("mupq.")} & PARTS - {part}


def test_imports_follow_the_table():
    row, graph = rows(), {part: imports(part) for part in PARTS}
    assert row.keys() == PARTS
    assert [(a, b) for a in graph for b in graph[a] if row[b] > row[a]] == []
    TopologicalSorter(graph).prepare()  # raises on a cycle within a row
