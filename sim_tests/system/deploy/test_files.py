"""Checks of the systemd unit, the Dockerfile and the Compose file that need no running daemon."""

import json
import re
import shutil
from pathlib import Path

from programs import BIN, ROOT

DEPLOY = ROOT / "server/deploy"
IN_EVERY_IMAGE = {"libc6", "libgcc-s1", "libstdc++6"}


def test_systemd_accepts_the_units_and_finds_them_confined(start_isolated, run, tmp_path):
    unit = tmp_path / "tickwire.service"
    text = (DEPLOY / unit.name).read_text()
    unit.write_text(text.replace("ExecStart=", f"ExecStart={BIN.resolve()}/"))
    shutil.copy(DEPLOY / "tickwire.socket", tmp_path)

    # An unknown setting is only a warning.
    verify = start_isolated("systemd-analyze", "verify", unit, tmp_path / "tickwire.socket")
    assert verify.exit_code() == 0
    assert "tickwire" not in verify.out + verify.err
    run("systemd-analyze", "security", "--offline=true", "--threshold=15", unit)


def test_the_image_installs_the_libraries_that_the_server_links(run):
    linked = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", BIN / "tickwire-server"))
    packages = {run("dpkg-query", "--search", f"*-gnu/{name}").split(":")[0] for name in linked}
    installed = re.findall(r" (lib[\w.+-]+)", (DEPLOY / "Dockerfile").read_text())
    assert set(installed) == packages - IN_EVERY_IMAGE


def test_compose_accepts_the_file_and_its_command_starts_a_server(start_isolated, run, tmp_path):
    model = run("docker-compose", "-f", DEPLOY / "compose.yaml", "config", "--format", "json")
    services = json.loads(model)["services"]
    host_paths = {
        mount["target"]: mount["source"] if mount["type"] == "bind" else str(tmp_path)
        for service in services.values()
        for mount in service["volumes"]
    }
    assert all(Path(source).exists() for source in host_paths.values())

    command = services["tickwire"]["command"]
    for target, source in host_paths.items():
        command = [re.sub(f"^{target}", source, word) for word in command]
    server = start_isolated("tickwire-server", *command)
    assert server.port == services["tickwire"]["ports"][0]["target"]
    server.says(f"the key is stored in {tmp_path}/")
    http_port = server.says(r"http on 0.0.0.0:(\d+)")[1]
    assert f'"tickwire:{http_port}"' in (DEPLOY / "prometheus.yml").read_text()
