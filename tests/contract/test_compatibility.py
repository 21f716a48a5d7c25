"""scripts/check-compatibility, on the real spec with one thing changed."""

import json
import subprocess

import pytest

GONE = object()
KEYS = "paths|/v1/keys"
NEW_KEY, KEY = "components|schemas|NewKey", "components|schemas|ApiKey"
EVENT_TAGS = "components|schemas|StudyEvent|discriminator|mapping"

BREAKING = [
    (f"{KEYS}|get", GONE, "GET /v1/keys is gone"),
    (f"{KEYS}|get|operationId", "keys", "another operationId"),
    (f"{KEYS}|get|parameters|0|required", True, "query:limit is now required"),
    (f"{KEYS}|get|parameters|0|schema|maximum", 100, "stricter maximum"),
    (f"{KEYS}|get|parameters|0|schema|default", 10, "another default"),
    (f"{KEYS}|post|responses|201", GONE, "no longer answers 201"),
    ("paths|/v1/time|get|security", [{"bearer": []}], "needs another credential"),
    (f"{NEW_KEY}|required", ["name", "scopes", "expires_at"], "NewKey.expires_at is now required"),
    (f"{NEW_KEY}|properties|expires_at|type", "string", "no longer takes null"),
    ("components|schemas|Scope|enum", ["read", "manage"], "lost the value report"),
    (f"{KEY}|properties|name", GONE, "name is gone"),
    (f"{KEY}|properties|name|type", ["string", "null"], "may now be null"),
    (f"{KEY}|required", ["id"], "name may now be missing"),
    (f"{EVENT_TAGS}|member_left", GONE, "never type=member_left"),
    ("components|schemas|StudyEventPlaytestLogged|properties|score|type", "string", "may now be string"),
    ("components|schemas|StudyWebhookBody|properties|timestamp", GONE, "timestamp is gone"),
    ("components|schemas|Problem|properties|pointer", GONE, "pointer is gone"),
]
HARMLESS = [
    ("paths|/v1/new", {"get": {"operationId": "new", "responses": {}}}),
    (f"{KEYS}|get|parameters|0|schema|maximum", 500),
    (f"{KEYS}|get|security", [{}, {"bearer": []}]),
    (f"{NEW_KEY}|properties|note", {"type": "string"}),
    (f"{NEW_KEY}|required", ["name"]),
    (f"{KEY}|properties|last_used_at", {"type": "string"}),
    ("components|schemas|Scope|enum", ["read", "report", "manage", "all"]),
    (f"{EVENT_TAGS}|new", "#/components/schemas/StudyEventMemberLeft"),
]


@pytest.fixture
def check(root, spec, tmp_path):
    def check(*changes):
        file = tmp_path / "openapi/openapi.json"
        file.parent.mkdir()
        file.write_text(json.dumps(spec))
        for command in ("init -q", "add ."):
            subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
        tree = subprocess.check_output(["git", "write-tree"], cwd=tmp_path, text=True).strip()
        for place, value in changes:
            *parents, last = place.split("|")
            holder = spec
            for key in parents:
                holder = holder[int(key) if isinstance(holder, list) else key]
            if value is GONE:
                del holder[last]
            else:
                holder[last] = value
        file.write_text(json.dumps(spec))
        return subprocess.run(
            [root / "scripts/check-compatibility", tree], cwd=tmp_path, capture_output=True, text=True
        )

    return check


@pytest.mark.parametrize(("place", "value", "complaint"), BREAKING)
def test_a_breaking_change_fails(check, place, value, complaint):
    done = check((place, value))
    assert done.returncode == 1 and complaint in done.stdout, done


def test_additions_pass(check):
    done = check(*HARMLESS)
    assert done.returncode == 0, done
