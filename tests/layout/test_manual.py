"""The manual's links, anchors, paths and commands are those of this tree."""

import importlib
import re
import shlex
from functools import cache

import pytest
from markdown_it import MarkdownIt

from mupq import cli
from mupq.base.paths import ROOT

PAGES = [
    *(ROOT / name for name in ("README.md", "CONTRIBUTING.md", "SECURITY.md", "benchmarks.md")),
    *sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/README.md")]),
]
ROOTED = re.compile(
    r"(common|crypto_\w+|docs|examples|firmware|hal|mk|mupq|rtl|sim|tests)/[a-z0-9_./-]*"
)
"""A path with capitals, such as mk/cores/NAME.mk, stands for many."""
NOT_OURS = {
    "tutorial.md": ["crypto_sign/dilithium/mine/"],
    "drop-ins.md": ["mk/crypto.mk", "mupq/common/", "mupq/pqclean/"],
}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@cache
def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def tokens(page, *kinds):
    inner = (token for block in blocks(page) for token in block.children or ())
    return [token for token in (*blocks(page), *inner) if token.type in kinds]


def anchors(page):
    """As GitHub makes them of the headings."""
    pairs = zip(blocks(page), blocks(page)[1:], strict=False)
    titles = (text.content for block, text in pairs if block.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    def is_broken(link):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    links = (t.attrGet("href") or t.attrGet("src") for t in tokens(page, "link_open", "image"))
    assert [link for link in links if "://" not in link and is_broken(link)] == []


@each_page
def test_named_paths_exist(page):
    words = {word for token in tokens(page, "code_inline") for word in token.content.split()}
    named = set(filter(ROOTED.fullmatch, words)) - set(NOT_OURS.get(page.name, ()))
    assert [name for name in named if not (ROOT / name).exists()] == []


@each_page
def test_commands_and_flags_exist(page):
    for token in tokens(page, "fence"):
        for line in re.findall(r"^pqmcu (.*)", token.content, re.MULTILINE):
            name, *words = shlex.split(line, comments=True)
            parser = cli.Parser(prog=name, allow_abbrev=False)
            importlib.import_module(f"{cli.COMMANDS}.{name}").add_arguments(parser)
            parser.parse(words)


def test_the_readme_links_to_every_page():
    links = {token.attrGet("href") for token in tokens(ROOT / "README.md", "link_open")}
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} - links == set()
