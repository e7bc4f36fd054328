"""The manual's links lead somewhere, and its commands and flags exist."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from simcore.cli.main import _application
from tests.release.interface import flags

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    dead, links = [], re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page))
    assert links
    for link in links:
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(link)
    assert dead == []


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\((docs/[\w-]+\.md)", prose(PAGES[0]))
    assert {ROOT / link for link in linked} == set(PAGES[1:])


def test_the_pages_that_the_product_names_exist():
    named = {
        ROOT / page
        for folder in ("simcore", "strategies", "experiments", "notebooks", "examples", "benchmarks")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".toml", ".ipynb", ".md", ".html")
        for page in re.findall(r"docs/[\w-]+\.md", path.read_text(encoding="utf-8"))
    }
    assert named and named <= set(PAGES)


def test_the_commands_shown_can_be_parsed():
    commands = typer.main.get_command(_application("--help")).commands
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    lines = re.findall(r"^ {4}simcore (\w.*)", text, re.MULTILINE)
    assert len(lines) > 30
    for line in lines:
        name, *arguments = shlex.split(line, comments=True)
        commands[name].make_context(name, arguments)  # raises at an unknown flag or a wrong value


def test_the_page_of_commands_has_every_command_and_shared_flag():
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    wanted = [
        *(flags()["flags"].keys() - {"SHARED"}),
        *flags()["flags"]["SHARED"],
    ]
    assert [word for word in wanted if not re.search(rf"`{word}[ `]", page)] == []
