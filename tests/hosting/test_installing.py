"""The product runs from outside the checkout, however it was installed."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.client import HTTP, Client
from tests.harness.processes import Site, clean_environment, wait_until

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
UV = shutil.which("uv", path=BIN) or shutil.which("uv")


def run(*command):
    subprocess.run([str(word) for word in command], check=True, env=clean_environment())


def assert_playable(site):
    home = HTTP.get(site.url, headers={"accept-language": "de"})
    assert 'lang="de"' in home.text and "Tisch" in home.text
    stylesheet = re.search(r'href="(/static/[^"]+\.css)"', home.text)[1]
    assert HTTP.get(site.url + stylesheet).is_success
    ann = Client.guest(site)
    table_id = ann.start_against("CADET")
    wait_until(lambda: "ShipDeployed" in ann.happened(table_id))
    assert HTTP.get(f"{site.url}/tables/{table_id}").is_success


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves(tmp_path, source):
    if source == "wheel":
        run(UV, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is no git checkout")
    venv = tmp_path / "venv"
    run(UV, "venv", "--quiet", "--python", sys.executable, venv)
    run(UV, "pip", "install", "-q", "--python", venv, "-c", ROOT / "requirements.lock", package)
    with Site(tmp_path, command=[venv / "bin" / "magblast"]) as site:
        assert_playable(site)


def test_the_procfile_works_under_honcho(tmp_path):
    site = Site(tmp_path, MAGBLAST_DATA_DIR=str(tmp_path / "data"))
    site.command = [BIN / "honcho", "-f", ROOT / "Procfile", "start", "--port", str(site.port)]
    site.settings["PATH"] = f"{BIN}:{clean_environment()['PATH']}"
    with site:
        assert_playable(site)
