"""run.py's decisions, and the wheel in an environment that has never seen the checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile

import pytest

from helpers.course import masters, runner
from helpers.locations import DATA, KIT


def test_an_old_python_gets_one_sentence():
    pretend = "import sys, runpy; sys.version_info = (3, 14); runpy.run_path('run.py')"
    result = subprocess.run([sys.executable, "-c", pretend], cwd=KIT, capture_output=True)
    assert result.returncode == 1
    assert re.fullmatch(rb"shiftlab needs Python 3.15 or newer, .*\.\s+", result.stderr)


def test_run_py_needs_nothing_installed():
    result = subprocess.run([sys.executable, "-S", KIT / "run.py", "-h"], capture_output=True)
    assert result.returncode == 0 and b"python run.py teach" in result.stdout


def test_pip_runs_again_only_for_a_reason(tmp_path, monkeypatch):
    for name in ("pyproject.toml", "constraints.txt", "python", f"pip3.{sys.version_info.minor}"):
        (tmp_path / name).touch()
    for name in ("KIT", "VENV", "SCRIPTS"):
        monkeypatch.setattr(runner, name, tmp_path)
    monkeypatch.setattr(runner, "PYTHON", tmp_path / "python")

    def installs(*arguments, status=0):
        commands = []
        monkeypatch.setattr(runner, "run", lambda command, **_: commands.append(command) or status)
        assert runner.main(arguments) == status
        return "pip" in commands[0]

    assert installs(status=1)
    assert installs() and not installs() and not installs("teach")
    assert installs("test") and not installs("test") and not installs()
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_bytes(b"changed")
        assert installs() and not installs()


def test_every_dependency_is_pinned():
    def names(requirements):
        return {re.split(r"[^\w-]", line)[0].lower().replace("_", "-") for line in requirements}

    project = tomllib.loads((KIT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pinned = names((KIT / "constraints.txt").read_text(encoding="utf-8").splitlines())
    assert names(project["dependencies"] + project["optional-dependencies"]["test"]) <= pinned


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a checkout that lessons have littered, which is then deleted."""
    checkout, built = tmp_path_factory.mktemp("checkout"), tmp_path_factory.mktemp("wheel")
    for name in ("helpers", "docs", "data/galaxies"):
        shutil.copytree(KIT / name, checkout / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("notebooks/entry/00_a.ipynb", "notebooks/00_a-Copy1.ipynb", "notebooks/a.csv"):
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).touch()
    for path in [KIT / "pyproject.toml", KIT / "README.md", KIT / "LICENSE", *masters.lessons()]:
        shutil.copy(path, checkout / path.relative_to(KIT))
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", built]
    subprocess.run(build, cwd=checkout, check=True)
    shutil.rmtree(checkout)
    return next(built.iterdir())


def test_the_wheel_carries_the_course_and_no_litter(wheel):
    with zipfile.ZipFile(wheel) as archive:
        carried = {name for name in archive.namelist() if name.startswith("helpers/kit/")}
    course = [*masters.lessons(), *DATA.glob("galaxies/*.*"), *masters.pages()]
    assert carried == {f"helpers/kit/{path.relative_to(KIT).as_posix()}" for path in course}


def test_the_installed_kit_works_without_the_checkout(wheel, tmp_path):
    home = tmp_path / "mon été"
    venv.create(home)
    paths = sysconfig.get_paths("venv", {"base": str(home), "platbase": str(home)})
    # Lends this environment's packages, but not its .pth files, which lead to the checkout.
    borrowed = home / paths["purelib"] / "borrowed.pth"
    borrowed.write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(program, *arguments):
        command = [shutil.which(program, path=paths["scripts"]), *arguments]
        subprocess.run(command, cwd=home, env=environment, check=True)

    run("python", "-m", "pip", "install", "-q", "--no-index", "--no-deps", "-I", wheel)
    run("python", "-c", "from helpers.locations import KIT; assert KIT.name == 'kit'")
    run("shiftlab", "start", "course")
    run(
        "python",
        "-c",
        "from nbclient.cli import main; main()",
        f"course/{masters.lessons()[0].name}",
    )
    run("shiftlab", "export", "site")
    assert len(list((home / "course").glob("*.ipynb"))) == len(masters.lessons())
    assert len(list((home / "site").glob("*.slides.html"))) == len(masters.lessons())
