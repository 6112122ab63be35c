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
        subprocess.run([sys.executable, "-m", *shlex.split(command, comments=True)], check=True, cwd=tmp_path)
    assert all("11 am" in (tmp_path / name).read_text(encoding="utf-8") for name in ("facts.csv", "facts.html"))
