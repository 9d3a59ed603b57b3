"""A whole program behind the protocol of docs/games.md: a random walk.

    isostep verify --program 'python3 walker.py' --runner 'other=pypy3 walker.py'
"""

import hashlib
import json
import platform
import random
import sys
from typing import Any

Json = dict[str, Any]


def create() -> Json:
    return {"position": [0, 0]}


def step(game: Json, seed: int, tick: int) -> None:
    # The inputs depend only on the seed and the tick, so a restored game gets those that the original did.
    inputs = random.Random(f"{seed} {tick}")
    game["position"] = [axis + inputs.choice([-1, 0, 1]) for axis in game["position"]]


def save(game: Json) -> bytes:
    return json.dumps(game, sort_keys=True).encode()


def answer(request: Json) -> Json:
    start = request["from"]
    game, first = (json.loads(bytes.fromhex(start["bytes"])), start["tick"]) if start else (create(), 0)
    reply: Json = {"hashes": [], "saves": [], "states": []}
    for tick in range(first, request["until"] + 1):
        if tick > first:
            if request["roundTrip"]:
                game = json.loads(save(game))
            step(game, request["seed"], tick)
        state = json.dumps(game, sort_keys=True)
        reply["hashes"].append(hashlib.sha256(state.encode()).hexdigest())
        if tick in request["saveAt"]:
            reply["saves"].append(save(game).hex())
        if tick in request["stateAt"]:
            reply["states"].append(json.loads(state))
    return reply


print("@isostep ready", platform.python_implementation(), platform.python_version(), flush=True)
for line in sys.stdin:
    print("@isostep reply", json.dumps(answer(json.loads(line))), flush=True)
