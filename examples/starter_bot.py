"""A first engine, for any of the six games: ur match "ugi:python3 starter_bot.py" random"""

import random
import sys


def choose(history: list[str], moves: list[str]) -> str:
    """Put your own idea here. In Ur a move is ROLL:FROM, so "3:0" enters a counter with a 3."""
    return random.choice(moves)


history: list[str] = []
for line in sys.stdin:
    command, *words = line.split() or [""]
    if command == "ugi":
        print("id name Starter")
        print("ugiok")
    elif command == "isready":
        print("readyok")
    elif command == "position":
        history = words[words.index("moves") + 1 :] if "moves" in words else []
    elif command == "go":
        print("bestmove", choose(history, words[words.index("searchmoves") + 1 :]))
    elif command == "quit":
        break
    sys.stdout.flush()
