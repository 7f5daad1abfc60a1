"""A push service on loopback. It decrypts by the RFCs, without the server's libraries."""

import json
import queue
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _bytes(text):
    return urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _derive(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Device:
    def __init__(self, origin, status):
        self.origin, self.status, self.received = origin, status, queue.Queue()
        # Statuses with their Retry-After, for the next messages.
        self.troubles, self.times, self.tokens = [], [], set()
        self.answer = threading.Event()
        self.answer.set()
        self.path = f"/{secrets.token_hex(8)}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": _text(self._public), "auth": _text(self._auth)}
        self.subscription = {"endpoint": origin + self.path, **keys}

    def next(self):
        """The next message, with the key that signed it, its contact and its lifetime."""
        headers, body = self.received.get(timeout=20)
        assert headers["content-encoding"] == "aes128gcm"
        return self._decrypt(body) | self._verify(headers) | {"ttl": int(headers["ttl"])}

    def _verify(self, headers):
        scheme, _, given = headers["authorization"].partition(" ")
        parts = dict(part.strip().split("=", 1) for part in given.split(","))
        signed, _, signature = parts["t"].rpartition(".")
        r, s = (int.from_bytes(half) for half in (_bytes(signature)[:32], _bytes(signature)[32:]))
        algorithm = ec.ECDSA(hashes.SHA256())
        _point(_bytes(parts["k"])).verify(encode_dss_signature(r, s), signed.encode(), algorithm)
        claims = json.loads(_bytes(signed.partition(".")[2]))
        assert (scheme, claims["aud"]) == ("vapid", self.origin)
        assert 0 < claims["exp"] - time.time() <= 86_400
        return {"key": parts["k"], "contact": claims["sub"]}

    def _decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = _derive(shared, self._auth, b"WebPush: info\0" + self._public + sender, 32)
        key = _derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(
            AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")
        )


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.paths.append(self.path)
        device = self.server.devices[self.path]
        status, wait = device.troubles.pop(0) if device.troubles else (device.status, None)
        device.times.append(time.monotonic())
        device.tokens.add(self.headers["authorization"])
        device.received.put((self.headers, self.rfile.read(int(self.headers["content-length"]))))
        device.answer.wait(30)
        self.send_response(status)
        if wait:
            self.send_header("retry-after", wait)
        self.send_header("location", "/redirected")
        self.send_header("content-length", "0")
        self.end_headers()

    def log_message(self, *words):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.paths = {}, []
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def device(self, status=201):
        device = Device(self.origin, status)
        self.devices[device.path] = device
        return device
