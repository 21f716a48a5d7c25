import json
import os
import uuid
from pathlib import Path

import httpx
import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def spec(root):
    return json.loads((root / "openapi/openapi.json").read_bytes())


@pytest.fixture
def herald():
    """A new account's client of the server at HERALD_URL, with an API key. It raises on any error."""
    hooks = {"response": [lambda answer: answer.raise_for_status()]}
    with httpx.Client(base_url=os.environ["HERALD_URL"], timeout=60, event_hooks=hooks, trust_env=False) as client:
        account = {"username": uuid.uuid4().hex, "password": "correct horse battery"}
        client.post("/v1/accounts", json=account)
        client.headers["authorization"] = f"Bearer {client.post('/v1/tokens', json=account).json()['access_token']}"
        client.key = client.post("/v1/keys", json={"name": "Example", "scopes": ["manage"]}).json()["secret"]
        yield client
