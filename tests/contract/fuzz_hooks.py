"""Signs Schemathesis in, points its requests at things that exist, and keeps every URL that it sends on loopback."""

import functools
import os
import re
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jsonschema_rs
import schemathesis
from scenes import Stage, read_table

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
ENDS_THE_SIGN_IN = {"change_password", "sign_out", "delete_account"}
# Valid values of these make a request wait for something to happen.
WAITS = ("after", "last_event_id", "Last-Event-ID")
USES_OF_A_SCENE = 25


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


receiver = ThreadingHTTPServer(("127.0.0.1", 0), Receiver)
threading.Thread(target=receiver.serve_forever, daemon=True).start()
RECEIVER = f"http://127.0.0.1:{receiver.server_port}/"
TABLE = read_table()
stage = Stage(os.environ["HERALD_URL"], RECEIVER)
issued = set()
scenes = {}


def pin_urls(value):
    """Whatever is sent as a URL, valid or not, becomes the receiver's."""
    if isinstance(value, dict):
        return {key: RECEIVER if is_url(key, member) else pin_urls(member) for key, member in value.items()}
    if isinstance(value, list):
        return [pin_urls(item) for item in value]
    return value


def is_url(key, value):
    return isinstance(value, str) and str(key).lower().endswith(("url", "uri"))


def scene_for(operation):
    values, uses = scenes.get(operation, (None, USES_OF_A_SCENE))
    if uses == USES_OF_A_SCENE:
        make_room("/v1/keys" if "key" in operation else "/v1/webhooks")
        values, uses = stage.build(TABLE[operation][0]), 0
    scenes[operation] = (values, uses + 1)
    return values


def is_invented(value):
    return isinstance(value, str) and UUID.fullmatch(value.lower()) and value not in issued


def with_real_ids(value, scene, name=None):
    if isinstance(value, dict):
        return {key: with_real_ids(member, scene, key) for key, member in value.items()}
    if isinstance(value, list):
        return [with_real_ids(item, scene, ("entrant_id", "second")[at % 2]) for at, item in enumerate(value)]
    if not is_invented(value):
        return value
    return scene().get({"study_id": "study"}.get(name, name), scene()["id"] if name == "tournament_id" else value)


def rewrite(case, change):
    """Schemathesis judges afresh whatever is assigned, and takes an assigned absence for an invalid body."""
    for part in ("query", "body"):
        if (changed := change(getattr(case, part))) != getattr(case, part):
            setattr(case, part, changed)


def aim(case, operation):
    """Gives the token to send. What links have supplied is left alone, and so is one request in eight."""
    definition = case.operation.definition.raw
    path = case.path_parameters or {}
    scene = functools.cache(lambda: scene_for(operation))
    if any(str(value) in issued for value in path.values()) or zlib.crc32(ascii((path, case.body)).encode()) % 8 == 0:
        return stage.cast["as owner"]
    for parameter in definition.get("parameters", []):
        name = parameter["name"]
        if name in path and jsonschema_rs.is_valid(parameter["schema"], path[name], validate_formats=True):
            path[name] = scene()[name]
    case.path_parameters = path
    if "If-Match" in case.headers:
        case.headers["If-Match"] = "*"
    if operation != "import_tournament":
        rewrite(case, lambda value: with_real_ids(value, scene))
    return scene()["as seat"] if TABLE[operation][1] == "seat" else stage.cast["as owner"]


@schemathesis.hook
def before_call(_context, case, **_):
    definition = case.operation.definition.raw
    operation = definition["operationId"]
    token = stage.throwaway_token() if operation in ENDS_THE_SIGN_IN else aim(case, operation)
    case.headers["Authorization"] = f"Bearer {token}"
    # Herald does not look at a ticket beside a token.
    if case.query and "ticket" in case.query:
        case.query = {name: value for name, value in case.query.items() if name != "ticket"}
    if case.path.endswith(("/live", "/stream")):
        for place in (case.query or {}, case.headers):
            place.update({name: "0" for name in WAITS if re.fullmatch(r"\+?\d{1,20}", str(place.get(name)))})
    if isinstance(case.body, bytes) and "/webhooks" in case.path:
        case.body = b"\xff"
    rewrite(case, pin_urls)


@schemathesis.hook
def after_call(_context, case, response):
    if response.status_code >= 300 or "json" not in "".join(response.headers.get("content-type", [])):
        return
    issued.update(UUID.findall(response.text))
    operation = case.operation.definition.raw["operationId"]
    if operation in ("create_webhook", "change_webhook"):
        assert response.json()["url"] == RECEIVER
    if operation in ("create_key", "create_webhook"):
        make_room(case.path)


def make_room(path):
    """An account may have only so many keys and webhooks."""
    owner = {"authorization": f"Bearer {stage.cast['as owner']}"}
    for old in stage.http.get(f"{path}?limit=200", headers=owner).json()["items"][:-50]:
        stage.http.delete(f"{path}/{old['id']}", headers=owner)
