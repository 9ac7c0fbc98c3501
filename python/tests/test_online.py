import json
import subprocess
import sys
from pathlib import Path

import pytest

BOT = Path(__file__).parents[2] / "examples" / "online_bot.py"
UR = [sys.executable, "-m", "urlab"]


@pytest.fixture(scope="module")
def url():
    line = [*UR, "serve", "--listen", "127.0.0.1:0", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


@pytest.mark.parametrize("rules", ["finkel", "connect4", "ludo", "checkers", "othello", "amazons"])
def test_the_short_bot_plays_a_whole_game_against_ur_join(url, rules, tmp_path):
    assert len(BOT.read_text().splitlines()) < 60
    line = [sys.executable, BOT, url.replace("http", "ws") + "/ws", f"{rules} bot", rules]
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as bot:
        try:
            join = [*UR, "join", url, "--rules", rules, "--agent", "greedy", "--json"]
            [game] = json.loads(subprocess.check_output(join, timeout=120))["games"]
            theirs = bot.communicate(timeout=120)[0].strip()
        finally:
            bot.kill()
    assert {game["result"], theirs} in [{"win", "loss"}, {"draw"}]
    assert game["reason"] == "board"
    assert game["dice"] == ("verified" if rules in ["finkel", "ludo"] else None)
