"""The examples in the docs run as doctests. These tests look for what the docs leave out."""

import re

import pytest

import ttt
import ttt_course
from tests.support.helpers import RELEASED_EXERCISES, ROOT
from ttt_course.cli import main
from ttt_course.lessons import EXERCISES

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
REFERENCE = PAGES[ROOT / "docs" / "reference.md"]


@pytest.mark.parametrize("package", [ttt, ttt_course])
def test_every_public_name_exists_and_is_in_the_reference(package):
    for name in package.__all__:
        assert hasattr(package, name) and re.search(rf"`[^`\n]*\b{name}\b", REFERENCE), name


@pytest.mark.parametrize("command", [[], ["lessons"], ["break-it"], ["mark"], ["tournament"]])
def test_every_flag_is_in_the_reference(command, capsys):
    with pytest.raises(SystemExit):
        main([*command, "--help"])
    flags = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help"}
    assert flags and all(flag in REFERENCE for flag in flags)


def test_the_teachers_guide_names_real_exercises():
    named = set(re.findall(r"`(my_\w+|My\w+)`", PAGES[ROOT / "docs" / "teaching.md"]))
    assert RELEASED_EXERCISES <= named <= set(EXERCISES)


def test_every_link_leads_to_a_file():
    for path, text in PAGES.items():
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", text):
            assert (path.parent / link).exists(), (path.name, link)


@pytest.mark.slow
def test_the_figures_are_saved_with_their_titles(pyplot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs" / "figures.md"], re.DOTALL):
        exec(code, {})
    assert "Which leaves does alpha-beta prune?" in (tmp_path / "question.svg").read_text("utf-8")
    question, key = ((tmp_path / f"dice-{n}.svg").read_text("utf-8") for n in ("question", "key"))
    assert all(f"<!-- {text} -->" in key for text in ["B", "C", "1/3", "2.1"])
    assert "<!-- 1/3 -->" in question and "<!-- 2.1 -->" not in question
    for name, pages in {"key.pdf": 1, "questions.pdf": 30, "keys.pdf": 30}.items():
        assert len(re.findall(rb"/Type /Page\b", (tmp_path / name).read_bytes())) == pages
    assert pyplot.imread(tmp_path / "slide.png").shape[:2] == (900, 1600)
