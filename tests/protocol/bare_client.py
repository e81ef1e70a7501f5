"""A client written from docs/protocol.md, with nothing but msgpack. Its arguments are the ssh command."""

import struct
import subprocess
import sys

import msgpack

ssh = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def send(command):
    """Write a command to the host as one frame."""
    body = msgpack.packb(command)
    ssh.stdin.write(struct.pack(">I", len(body)) + body)
    ssh.stdin.flush()


send({"type": "hello", "versions": [1, 99], "name": "Bare", "program": True, "favourite colour": "bay"})
send({"type": "quick-game", "level": "novice"})
while True:
    (length,) = struct.unpack(">I", ssh.stdout.read(4))
    message = msgpack.unpackb(ssh.stdout.read(length))
    if message["type"] == "error" and message["code"] not in ("stale", "not-now"):
        sys.exit(message["code"])
    if message["type"] == "update" and message["table"]["stage"] == "finished":
        print(message["table"]["seats"][0], "finished race", message["view"]["race"])
        break
    if message["type"] == "update" and message["actions"]:
        send(message["actions"][-1])
ssh.stdin.close()
sys.exit(ssh.wait())
