"""A real nginx on loopback, with the configuration that the manual gives."""

import re
import shutil
import socket
from pathlib import Path

from tests.harness.processes import Process

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "host" / "nginx.conf"


class Nginx(Process):
    def __init__(self, folder, site, certificate, key, without):
        """`without` has, for each port, a pattern for the lines that its server leaves out."""
        shared, server = EXAMPLE.read_text().split("server {")
        server = server.replace("http://127.0.0.1:8000", site.url)
        tls = f"ssl; ssl_certificate {certificate}; ssl_certificate_key {key};"
        servers = "".join(
            "server {"
            + re.sub(rf".*({pattern}).*", "", server).replace(
                "listen 80;", f"listen 127.0.0.1:{port} {tls}"
            )
            for port, pattern in without.items()
        )
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        main = f"daemon off; master_process off; pid {folder / 'nginx.pid'}; events {{}}"
        (folder / "nginx.conf").write_text(f"{main} http {{ {paths} {shared} {servers} }}")
        self.ports = list(without)
        super().__init__([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"], folder, "nginx")

    def ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.ports[0])) == 0
