"""What the last release offered is still offered, and what it stored still opens."""

import json
import re
import subprocess
import sys

import pytest

from mupq import catalog, platforms
from mupq.base.paths import ROOT
from mupq.results.store import Store

PRINT_FLAGS = """
import argparse, importlib, json, pkgutil
import mupq.commands as commands

found = []
for name in (each.name for each in pkgutil.iter_modules(commands.__path__) if each.name[0] != "_"):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"mupq.commands.{name}").add_arguments(parser)
    for action in parser._actions:
        for flag in action.option_strings:
            found.append(f"{name} {flag}" + " VALUE" * (action.nargs != 0))
            found += [f"{name} {flag} {choice}" for choice in action.choices or ()]
print(json.dumps(found))
"""


def python(tree, program):
    """What a program prints with the `mupq` of that tree."""
    words = "env", f"PYTHONPATH={tree}", sys.executable, "-c", program
    return subprocess.run(words, cwd=tree, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_every_command_keeps_its_flags(release):
    old, new = (set(json.loads(python(tree, PRINT_FLAGS))) for tree in (release, ROOT))
    assert "bench --variant VALUE" in old and old - new == set()


def test_make_keeps_its_targets(release):
    old, new = (
        set(re.search(r"^\.PHONY: (.*)", (tree / "Makefile").read_text(), re.MULTILINE)[1].split())
        for tree in (release, ROOT)
    )
    assert "bench-all" in old and old - new == set()


def test_every_platform_still_runs_what_it_ran(release, pqmcu):
    old, new = (
        {
            (each["platform"], each["scheme"], each["variant"])
            for each in json.loads(pqmcu("list", "--json", root=tree).stdout)
        }
        for tree in (release, ROOT)
    )
    assert old and old - new == set()


@pytest.mark.parametrize(
    ("header", "scheme", "variant"),
    [
        ("crypto_sign/dilithium/core/api.h", "ml-dsa-44", "ref"),
        ("crypto_sign/dilithium/core/api.h", "dilithium2", "ref"),
        ("crypto_sign/dilithium/expanded/keys/expanded.h", "ml-dsa-44", "expanded"),
        ("crypto_sign/falcon/core/api.h", "falcon-512", "ref"),
        ("crypto_kem/saber/core/api.h", "saber", "ref"),
    ],
)
def test_c_names_keep_their_values_and_types(release, tmp_path, header, scheme, variant):
    """The old declarations, after the new header, conflict with any that has changed."""
    core = platforms.load("host").core
    folders = catalog.load().find(scheme, variant).variant.folders(core)
    config = f"#define PQMCU_PREFIX p_\n#define PQMCU_SCHEME_{scheme.upper().replace('-', '_')} 1\n"
    (tmp_path / "config.h").write_text(config)
    old = release / header
    old_folders = old.parent, *release.glob("crypto_sign/dilithium/core/"), release / "common"

    def gcc(text, search, *flags):
        words = "gcc", "-xc", "-", *(f"-I{each}" for each in (tmp_path, *search)), *flags
        source = f'#include "{old.name}"\n{text}'
        return subprocess.check_output(words, input=source, text=True)

    names = re.findall(r"^#define (CRYPTO_\w+) ", gcc("", old_folders, "-E", "-dM"), re.MULTILINE)
    expanded = gcc("VALUES\n" + "\n".join(names), old_folders, "-E", "-P")
    declarations, _, values = expanded.partition("VALUES")
    functions = re.findall(r"^\w+ \**(p_\w+)\(", declarations, re.MULTILINE)
    program = [f"void *const all[] = {{{', '.join(functions)}}};"]
    program += re.findall(r"^\w+ \**p_\w+\([^;]*;", declarations, re.MULTILINE)
    program += [
        f'_Static_assert(!__builtin_strcmp({name}, {value}), "");'
        if '"' in value
        else f'_Static_assert(({name}) == ({value}), "");'
        for name, value in zip(names, values.strip().splitlines(), strict=True)
    ]
    assert functions and "CRYPTO_PUBLICKEYBYTES" in names
    gcc("\n".join(program), [*folders, ROOT / "common"], "-fsyntax-only", "-Werror")


def test_the_documented_python_still_runs(release):
    page = (release / "docs/protocol.md").read_text()
    status, cycles, _ = python(ROOT, re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]).split()
    assert status == "0" and int(cycles) > 0


def test_its_results_open_whole(release):
    def contains(new, old):
        if isinstance(old, dict):
            return all(contains(new[name], value) for name, value in old.items())
        return new == old or (isinstance(old, list) and list(new) == old)

    files = sorted(release.glob("results/sim-*.json"))
    assert files
    for path in files:
        stored = json.loads(path.read_text())["records"]
        opened = [each.to_json() for each in Store(path.parent, release).load(path.stem)]
        assert [
            old for new, old in zip(opened, stored, strict=True) if not contains(new, old)
        ] == []


@pytest.mark.parametrize(
    "words",
    [
        ("list",),
        pytest.param(("test", "falcon-512", "--variant", "ref"), marks=pytest.mark.full),
        pytest.param(("profile", "dilithium2", "--variant", "ref"), marks=pytest.mark.full),
        pytest.param(("bench", "lightsaber", "--variant", "ntt"), marks=pytest.mark.full),
        pytest.param(("ct", "lightsaber", "--variant", "ntt"), marks=pytest.mark.full),
        pytest.param(("compare", "lightsaber", "ntt", "toom"), marks=pytest.mark.full),
    ],
    ids=lambda words: words[0],
)
def test_json_keeps_its_fields(release, pqmcu, tmp_path, words):
    def fields(value, path=""):
        if isinstance(value, list):
            return {field for each in value for field in fields(each, path)}
        if not isinstance(value, dict) or path.endswith(".functions"):
            return {path}
        return {path}.union(*(fields(each, f"{path}.{name}") for name, each in value.items()))

    old, new = (
        fields(json.loads(done.stdout))
        for tree in (release, ROOT)
        for done in [pqmcu(*words, "--json", root=tree, **folders(tree, tmp_path))]
    )
    assert len(old) > 3 and old - new == set()


def folders(tree, scratch):
    """Nothing is stored in either tree, and each builds in its own."""
    return {"PQMCU_WORKSPACE": scratch / tree.name, "PQMCU_BUILD_DIR": tree / "build"}
