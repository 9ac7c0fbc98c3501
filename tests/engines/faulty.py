"""An engine that plays the first legal move, and fails in the way that its first argument names.

With a second argument, it fails only while no file of that name exists, and makes one as it fails.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

FAULT = sys.argv[1]


def is_due():
    if len(sys.argv) < 3:
        return True
    if Path(sys.argv[2]).exists():
        return False
    Path(sys.argv[2]).touch()
    return True


def fail():
    if FAULT == "late":
        time.sleep(600)
    elif FAULT == "mumbling":
        print("3:0")
        time.sleep(600)
    elif FAULT == "illegal":
        print("bestmove z9\x1b[2J")
    elif FAULT == "dead":
        raise ValueError("no idea")
    elif FAULT == "flood":
        while True:
            sys.stdout.write("x" * 65536)
    elif FAULT == "family":
        child = subprocess.Popen(["sleep", "600"])
        Path("pids.part").write_text(f"{os.getpid()} {child.pid}")
        Path("pids.part").rename("pids")
        time.sleep(600)
    elif FAULT == "chatty":
        sys.stdout.buffer.write(b"info depth 1\r\n\n\xff bestmove\n")
        sys.stderr.write("thinking\n" * 20_000)
    elif FAULT == "spy":
        with open("seen", "a") as seen:
            print(sys.argv, dict(os.environ), file=seen)


for line in sys.stdin:
    words = line.split()
    if words[0] == "ugi":
        print(f"id name {FAULT}\nugiok")
    elif words[0] == "isready":
        print("readyok")
    elif words[0] == "go":
        if is_due():
            fail()
        print("bestmove", words[words.index("searchmoves") + 1])
    elif words[0] == "quit":
        break
