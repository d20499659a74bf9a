"""Start a variant from another: a folder with a manifest and copies of the kernels to edit."""

import argparse

from mupq import catalog, platforms
from mupq.base.errors import UsageError, refuse_unknown, unknown
from mupq.base.paths import workspace
from mupq.build import derive
from mupq.catalog import Catalog, Variant, validation

MAX_NAME = 40
RESERVED = ("arch", "common", "core")
"""In a manifest, these begin the names of shared folders."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument(
        "--from",
        dest="source",
        required=True,
        metavar="VARIANT",
        help="such as barrett-ct, or saber/ref; a bare name is looked for in dilithium/ first",
    )
    parser.add_argument(
        "--seam",
        action="append",
        default=[],
        help="copy this seam's folders, such as keccak (repeatable; default: the arithmetic, and "
        "what the variant brings itself or takes from arch/)",
    )
    parser.add_argument(
        "-p", "--platform", help="copy the code of its core (default: the first that it runs on)"
    )


def run(arguments: argparse.Namespace) -> int:
    known = catalog.load()
    source, name = find(known, arguments.source), arguments.name
    if source.is_drop_in:
        raise UsageError(f"{source.name} has no manifest to derive from. Copy its folder instead")
    family = source.family
    destination = workspace() / family.kind / family.name / name
    if not validation.NAME.fullmatch(name) or len(name) > MAX_NAME:
        raise UsageError(f"a name takes up to {MAX_NAME} letters, digits, - and _, unlike '{name}'")
    if name in RESERVED:
        raise UsageError(f"'{name}' is the name of a shared folder already. Choose another")
    # A name becomes part of C symbols, where - is spelled _.
    taken = {each.name.replace("-", "_") for each in known.variants if each.family == family}
    if name.replace("-", "_") in taken or destination.exists() or (family.path / name).exists():
        raise UsageError(f"{family.name} has something called '{name}' already")
    refuse_unknown("seam", arguments.seam, family.seams)

    names = [arguments.platform] if arguments.platform else [platforms.DEFAULT, *platforms.names()]
    able = [each for each in map(platforms.load, names) if source.supports(each.core)]
    if not able:
        raise UsageError(f"{source.name} does not run on {', '.join(names)}")
    platform = min(able, key=lambda each: each.source == "board")
    folders = derive.folders_to_copy(source, platform.core, arguments.seam)
    derive.create(source, platform.core, folders, destination)

    print(f"Made {destination}, with:")
    for path in sorted(filter(lambda path: path.is_file(), destination.rglob("*"))):
        print(f"  {path.relative_to(destination)}")
    where = "" if platform.name == platforms.DEFAULT else f" -p {platform.name}"
    scheme = source.schemes[0]
    print(f"After an edit:\n  pqmcu test{where} {scheme} --variant {name}")
    print(f"  pqmcu compare{where} {scheme} {source.name} {name}")
    return 0


def find(known: Catalog, wanted: str) -> Variant:
    known.refuse_unusable(wanted)
    by_name = {each.name: each for each in reversed(known.variants)}
    by_path = {f"{each.family.name}/{each.name}": each for each in known.variants}
    if found := by_name.get(wanted) or by_path.get(wanted):
        return found
    raise UsageError(unknown("variant", wanted, sorted(by_path if "/" in wanted else by_name)))
