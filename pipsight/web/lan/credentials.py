"""What `--lan` needs: a key for the link and a certificate for HTTPS, both made here and kept between runs."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from pipsight.web.lan import network
from pipsight.web.lan.guests import GuestKeys
from pipsight_scoring.files import write_own

LIFETIME = timedelta(days=820)  # Apple's systems refuse more than 825
LAST_DAYS = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Lan:
    key: str = field(repr=False)  # the host's
    certificate: Path  # may be handed to anyone
    port: int
    guests: GuestKeys = field(repr=False, compare=False)

    @property
    def private_key(self) -> Path:
        return _private_key_of(self.certificate)

    def link(self, address: str, path: str = "/", *, table: str | None) -> str:
        """With the key of the table that has that tag or, for None, with the host's."""
        return f"https://{address}:{self.port}{path}?key={self.guests.key(table) if table else self.key}"

    def links(self, path: str = "/", *, table: str | None) -> list[str]:
        """For phones, the likeliest first. Empty with no network."""
        return [self.link(address, path, table=table) for address in network.lan_addresses()]


def open_lan(folder: Path, port: int, *, renew: bool = False) -> Lan:
    """`renew` shuts out every device that had the old link."""
    key_file, certificate = folder / "key.txt", folder / "certificate.pem"
    # A release that kept the private key in the certificate's file also gave the host's key to every guest.
    if renew or (certificate.exists() and b"PRIVATE KEY" in certificate.read_bytes()):
        key_file.unlink(missing_ok=True)
        certificate.unlink(missing_ok=True)
    covered, needed = _covered_by(certificate), {network.LOOPBACK, *network.lan_addresses()}
    if not needed <= covered:
        public, private = _new_certificate(covered | needed)
        write_own(_private_key_of(certificate), private)
        write_own(certificate, public)
    key = _key(key_file)
    return Lan(key, certificate, port, GuestKeys(key, folder / "shut-out.txt"))


def _private_key_of(certificate: Path) -> Path:
    return certificate.with_name("private-key.pem")


def _key(file: Path) -> str:
    key = file.read_text("ascii", "replace").strip() if file.exists() else ""
    if not re.fullmatch(r"[\w-]{22,}", key, re.ASCII):
        key = secrets.token_urlsafe(16)
        write_own(file, key.encode())
    return key


def _covered_by(file: Path) -> set[str]:
    """The addresses that the certificate is good for: none if it is missing, damaged or about to expire."""
    try:
        certificate = x509.load_pem_x509_certificate(file.read_bytes())
        private = serialization.load_pem_private_key(_private_key_of(file).read_bytes(), None)
        matches = private.public_key() == certificate.public_key()
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (FileNotFoundError, ValueError, x509.ExtensionNotFound):
        return set()
    good = matches and datetime.now(UTC) + LAST_DAYS < certificate.not_valid_after_utc
    return set(map(str, names.get_values_for_type(x509.IPAddress))) if good else set()


def _new_certificate(addresses: Iterable[str]) -> tuple[bytes, bytes]:
    """And its private key."""
    private = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Pipsight")])
    hosts = [x509.DNSName("localhost"), *(x509.IPAddress(IPv4Address(address)) for address in sorted(addresses))]
    start = datetime.now(UTC) - timedelta(days=1)  # a phone's clock may be behind
    certificate = (
        x509.CertificateBuilder(name, name, private.public_key(), x509.random_serial_number(), start, start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # Not an authority: whoever trusts it trusts it for these addresses alone.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(private, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = private.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem), secret
