"""Real nginx and Caddy with TLS, in front of `serve` on loopback, as set up in docs/server.md."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.database import ROOT, wait_until
from tests.support.players import spare_port

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    {site}
}}
"""
CADDY = """{{
    admin off
    auto_https off
    skip_install_trust
    ocsp_stapling off
    default_bind 127.0.0.1
    servers {{
        protocols h1 h2
    }}
}}
{site}
"""
"""Caddy must ask no authority for a certificate, and must leave the machine's trust alone."""

BARE = {"proxy_set_header X-Forwarded-For $remote_addr;": ""}
"""Makes of the page's nginx one with `proxy_pass` and nothing else."""


def set_up(language, changes):
    """The block in that language on the page, in which each of `changes` must find its text."""
    text = re.search(f"(?s)```{language}\n(.*?)```", (ROOT / "docs/server.md").read_text())[1]
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, new)
    return text


def write_certificate(path, host):
    """A file with a self-signed certificate, and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={host}")
    subject = x509.IPAddress(ip_address(host)) if host[0].isdigit() else x509.DNSName(host)
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1)
    ).add_extension(x509.SubjectAlternativeName([subject]), critical=False)
    pem, bare = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, bare)
    path.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    return path


def serve_in_public(party, url, *flags, port=0):
    """In the home called "server". The process has its own `url` and `port`, and the `link`."""
    server = party.run("serve", "--public-url", url, "--port", port, *flags, home="server")
    server.url = server.says("The database is at")["text"].split()[-1]
    server.port = int(server.url.rpartition(":")[2])
    server.link = server.says("#host=")["text"]
    return server


@contextmanager
def public_site(party, proxy, folder="", changes=None, way=int):
    """`serve` behind a proxy, whose certificate the party's terminals trust from now on.

    `folder` is like "/cards", and `changes` are made to the page's set-up after that. `way` gives
    the port at which players find the proxy's.
    """
    if not (program := shutil.which(proxy, path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip(f"there is no {proxy} on PATH")
    (place := party.folder / proxy).mkdir()
    certificate, port = write_certificate(place / "both.pem", "127.0.0.1"), spare_port()
    url = f"https://127.0.0.1:{way(port)}{folder}"
    server = serve_in_public(party, url)
    configure = _nginx if proxy == "nginx" else _caddy
    text, flags = configure(place, port, certificate, folder, changes or {})
    (place / "config").write_text(text.replace("127.0.0.1:8765", f"127.0.0.1:{server.port}"))
    party.defaults |= {"REQUESTS_CA_BUNDLE": str(certificate), "NO_PROXY": "127.0.0.1"}
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(place))
    with (
        (place / "errors").open("w") as errors,
        subprocess.Popen([program, *flags], cwd=place, env=homes, stderr=errors) as process,
    ):
        try:
            wait_until(lambda: process.poll() is not None or _is_listening(port))
            assert process.poll() is None, (place / "errors").read_text()
            log = place / "access.log"
            yield SimpleNamespace(url=url, server=server, certificate=str(certificate), log=log)
        finally:
            process.kill()


def _nginx(place, port, certificate, folder, changes):
    ours = {"listen 443": f"listen 127.0.0.1:{port}", "location / ": f"location {folder}/ "}
    for name in ("fullchain", "privkey"):
        ours[f"/etc/letsencrypt/live/example.org/{name}.pem"] = str(certificate)
    flags = ["-p", place, "-c", "config", "-e", "stderr"]
    return NGINX.format(site=set_up("nginx", ours | changes)), flags


def _caddy(place, port, certificate, folder, changes):
    log = f"log {{\noutput file {place}/access.log\n}}"
    ours = {
        "example.org {": f"https://127.0.0.1:{port} {{\ntls {certificate} {certificate}\n{log}",
        " /* ": f" {folder or '/'}* ",
    }
    flags = ["run", "--config", "config", "--adapter", "caddyfile"]
    return CADDY.format(site=set_up("caddy", ours | changes)), flags


def _is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
