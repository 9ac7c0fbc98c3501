"""A bot for any of the six games on a server: python3 online_bot.py ws://HOST:4500/ws NAME [RULES]

It needs `pip install websockets`. It keeps its token in NAME.token, and plays one game.
"""

import hashlib
import json
import random
import secrets
import sys
from pathlib import Path
from typing import Any

from websockets.sync.client import connect


def choose(moves: list[str]) -> str:
    """Put your own idea here. In Ur a move is ROLL:FROM, so "3:0" enters a counter with a 3."""
    return random.choice(moves)


url, name, rules = [*sys.argv[1:], "finkel"][:3]
token = Path(f"{name}.token")
if not token.exists():
    token.write_text(secrets.token_hex(16))
number = secrets.token_hex(16)

with connect(url) as socket:

    def send(type: str, **fields: Any) -> None:
        socket.send(json.dumps({"type": type, **fields}))

    send("hello", version=1, name=name, token=token.read_text(), bot=True, moves=True)
    send("join", rules=rules)
    for message in map(json.loads, socket):
        if message["type"] == "refused" and message["code"] != "stale":
            sys.exit(message["message"])
        game = message.get("game")
        for event in message.get("events", []):
            if event["kind"] == "started" and event["hash"]:
                hashes_due = sum(not player["hosted"] for player in event["players"])
                hash = hashlib.sha256(number.encode()).hexdigest()
                send("command", game=game, kind="commit", hash=hash)
            elif event["kind"] == "committed" and (hashes_due := hashes_due - 1) == 0:
                send("command", game=game, kind="reveal", value=number)
            elif event["kind"] == "ended":
                print(event["results"][message["seat"]] if event["results"] else "void")
                sys.exit()
        if choice := message.get("choice"):
            move = choose(choice["moves"])
            send("command", game=game, kind="move", after=choice["after"], move=move)
