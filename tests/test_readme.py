import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_first_example_prints_what_the_readme_shows():
    code, shown = re.findall(r"```\w+\n(.*?)```", README, re.DOTALL)[:2]
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == shown


def test_the_commands_run(tmp_path):
    shutil.copy(ROOT / "examples/hotel_faq.csv", tmp_path / "faq.csv")
    commands = re.findall(r"^    (factloom .*)", README.replace("faq.xlsx", "faq.csv"), re.MULTILINE)
    for command in commands:
        words = [sys.executable, "-m", *shlex.split(command, comments=True)]
        if "review" in words:
            with subprocess.Popen([*words, "--port", "0"], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
                said = server.stderr.readline()
                server.terminate()
            assert "http://127.0.0.1:" in said
        else:
            subprocess.run(words, check=True, cwd=tmp_path)
    assert all("11 am" in (tmp_path / name).read_text(encoding="utf-8") for name in ("facts.csv", "facts.html"))


def test_every_page_is_listed_and_every_link_leads_somewhere():
    pages = sorted((ROOT / "docs").glob("*.md"))
    assert [page.name for page in pages if f"(docs/{page.name})" not in README] == []
    for page in [ROOT / "README.md", ROOT / "labels/README.md", *pages]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / (path or page.name)
            assert target.exists(), f"{page.name} links to {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                assert anchor in anchors, f"{page.name} links to {path}#{anchor}"
