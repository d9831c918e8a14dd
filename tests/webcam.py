"""An MJPEG camera on loopback, whose picture a test can change or cut off."""

import os
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

import cv2


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Webcam(ThreadingHTTPServer):
    jpeg = None

    @property
    def address(self):
        return f"http://127.0.0.1:{self.server_port}/video"

    def show(self, frame):
        """None drops the stream, and refuses new ones."""
        self.jpeg = None if frame is None else cv2.imencode(".jpg", frame)[1].tobytes()


class Stream(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.jpeg is None:
            self.send_error(503)
            return
        self.send_response(200)
        if self.path == "/shot.jpg":
            self.send_header("Content-Type", "image/jpeg")
            self.send_header("Content-Length", str(len(self.server.jpeg)))
            self.end_headers()
            self.wfile.write(self.server.jpeg)
            return
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while jpeg := self.server.jpeg:
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
                time.sleep(1 / 15)

    def log_message(self, *_):
        pass


@contextmanager
def serving(frame):
    with Webcam(("127.0.0.1", 0), Stream) as server, patch.dict(os.environ, no_proxy="127.0.0.1"):
        server.show(frame)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.show(None)
            server.shutdown()
