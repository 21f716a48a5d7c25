"""Builds the scenes of cases/scenes.json, as tests/spec/scenes.rs does, so that fuzzing reaches real things."""

import itertools
import json
import re
from pathlib import Path

import httpx

CASES = Path(__file__).parents[1] / "cases"
SCENES = json.loads((CASES / "scenes.json").read_bytes())
ROLES = ["nobody", "stranger", "seat", "scorekeeper", "key", "owner"]
PASSWORD = "correct horse battery"


def read_table():
    """For each operation: its scene, and the mightiest role that succeeds."""
    rows = (line.split() for line in (CASES / "access.txt").read_text("utf-8").splitlines())
    return {
        row[0]: (row[1], [role for role, status in zip(ROLES, row[2:8], strict=True) if status < "400"][-1])
        for row in rows
        if row and row[0] != "#"
    }


def steps(scene):
    for step in SCENES[scene]:
        yield from steps(step) if isinstance(step, str) else [[*step, None, None][:4]]


def find(answer, pointer):
    if pointer == "ETag":
        return answer.headers["etag"]
    value = answer.json()
    for key in pointer.split("/")[1:]:
        value = value and value[int(key) if isinstance(value, list) else key]
    return None if value == [] else value


class Stage:
    def __init__(self, url, receiver):
        self.http = httpx.Client(base_url=url, timeout=60, trust_env=False)
        self.numbers = itertools.count()
        self.cast = {"password": PASSWORD, "sheet": "standings", "receiver": receiver}
        self.cast = self.build("cast")

    def build(self, scene):
        values = self.cast | {"n": next(self.numbers)}

        def fill(template):
            return re.sub(r"\{([\w ]+)\}", lambda name: str(values[name[1]]), template)

        for who, request, body, keep in steps(scene):
            method, path = fill(request).split(" ")
            headers = {} if who == "nobody" else {"authorization": f"Bearer {values[f'as {who}']}"}
            content = None if body is None else fill(body if isinstance(body, str) else json.dumps(body))
            for _ in range(10_000 if method == "GET" else 1):
                answer = self.http.request(method, path, headers=headers, content=content)
                assert answer.is_success, f"{scene}: {method} {path} answered {answer.text}"
                kept = {name: find(answer, pointer) for name, pointer in (keep or {}).items()}
                if None not in kept.values():
                    break
            values |= kept
        return values

    def throwaway_token(self):
        account = {"username": f"throwaway-{next(self.numbers)}", "password": PASSWORD}
        self.http.post("/v1/accounts", json=account).raise_for_status()
        return self.http.post("/v1/tokens", json=account).json()["access_token"]
