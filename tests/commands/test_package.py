"""The project as a stranger gets it: installed outside the checkout, and read about in the docs."""

import doctest
import re
import shutil
import subprocess
import sys
import tomllib
import urllib.request

import pytest
from packaging.requirements import Requirement

from tests.harness.browsers import url_of
from tests.harness.processes import ROOT, press_enter, require_program
from wc_tui.cli import main
from wc_tui.cli.arguments import build_parser

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def run(*command, **options):
    """Run a command, and fail the test with its output if it fails."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_in_a_clean_environment_it_hosts_and_plays(tmp_path, start_host, terminal, source):
    copy = tmp_path / "source"
    venv = tmp_path / "venv"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info"))
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", copy)
        (package,) = (copy / "dist").iterdir()
    else:
        for words in ("init", "add .", "-c user.name=test -c user.email=test@localhost commit -m all"):
            run(require_program("git"), *words.split(), cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--no-compile", "-c", ROOT / "scripts/requirements.txt", package)
    shutil.rmtree(copy)

    command = [venv / "bin/winners-circle"]
    clean = {"PYTHONPATH": ""}
    host = start_host("--web", "0", command=command, env=clean)
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    assert [fetch(url_of(host) + path).status for path in ("/", "/static/main.js", "/static/page.css")] == [200] * 3
    guest = terminal(host.ssh("ann"), env={"LANG": "zh_TW.UTF-8"})
    press_enter([guest], "請投注")
    press_enter([guest.sees("%")], "最終排名")
    press_enter([terminal(["env", "-C", tmp_path, *command, "--speed", "instant", "--data-dir", "data"], env=clean)])


def test_the_docs_python_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile(str(ROOT / "docs/record.md"), module_relative=False)
    assert failed == 0
    assert attempted > 2


def test_the_docs_name_every_flag():
    commands = next(action for action in build_parser()._actions if action.dest == "command").choices
    flags = {flag for command in commands.values() for action in command._actions for flag in action.option_strings}
    written = "".join(page.read_text() for page in PAGES)
    assert [flag for flag in flags - {"-h", "--help"} if flag not in written] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], anchor


def test_the_version_flag_prints_the_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert re.fullmatch(r"winners-circle \d+\.\d+\.\d+\n", capsys.readouterr().out)


def test_the_service_runs_what_the_docs_install():
    page = (ROOT / "docs/hosting.md").read_text()
    assert re.search(r"ExecStart=(\S+)/winners-circle ", page)[1] == re.search(r"sudo (\S+)/pip install", page)[1]


def dependencies():
    """Return the requirements that pyproject.toml lists."""
    return list(map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]))


def test_cryptography_is_bounded_for_as_long_as_asyncssh_needs_its_dsa():
    everywhere = [str(requirement) for requirement in dependencies() if requirement.marker is None]
    imports_dsa = "cryptography.hazmat.primitives.asymmetric.dsa" in sys.modules
    assert any(requirement.startswith("cryptography<") for requirement in everywhere) == imports_dsa


def test_a_package_pinned_lower_for_intel_macs_is_bounded_there_too():
    def only_for_intel_macs(requirements):
        intel_mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
        applying = [
            requirement for requirement in requirements if requirement.marker and requirement.marker.evaluate(intel_mac)
        ]
        return {(requirement.name, bound.version) for requirement in applying for bound in requirement.specifier}

    lines = (ROOT / "scripts/requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert only_for_intel_macs(dependencies()) == only_for_intel_macs(pins)
