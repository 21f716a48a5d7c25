"""Prints a tournament's events as they happen: HERALD_TOKEN=<API key> python receive_webhooks.py <tournament id>

It listens on loopback, so Herald must run on this machine with --allow-private-webhooks.
"""

import os
import sys
import uuid
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from herald_client import AuthenticatedClient
from herald_client.api.webhooks import create_webhook, delete_webhook
from herald_client.models import NewWebhook, WebhookWithSecret
from standardwebhooks import Webhook, WebhookVerificationError


class Receiver(BaseHTTPRequestHandler):
    verifier: Webhook
    on_event: Callable[[Any], None]
    # A delivery can come twice. A receiver that must survive restarts keeps these with its own data.
    handled: set[str]

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        try:
            event = self.verifier.verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.send_error(401)
            return
        if self.headers["webhook-id"] not in self.handled:
            # Read as plain JSON, so that a type of event that Herald adds later does no harm.
            Receiver.on_event(event)
            self.handled.add(self.headers["webhook-id"])
        self.send_response(204)
        self.end_headers()


def listen(on_event: Callable[[Any], None], **wanted: Any) -> None:
    """Makes a webhook with the fields in `wanted`, hands on each event, and deletes it again on Ctrl-C."""
    url = os.environ.get("HERALD_URL", "http://127.0.0.1:8080")
    client = AuthenticatedClient(url, token=os.environ["HERALD_TOKEN"])
    server = HTTPServer(("127.0.0.1", 0), Receiver)
    new = NewWebhook(url=f"http://127.0.0.1:{server.server_port}/", **wanted)
    hook = create_webhook.sync(client=client, body=new)
    if not isinstance(hook, WebhookWithSecret):
        sys.exit(f"Herald refused the webhook: {hook}")

    Receiver.verifier, Receiver.on_event, Receiver.handled = Webhook(hook.secret), on_event, set()
    try:
        print(f"Listening on {hook.url}", flush=True)
        server.serve_forever()
    except KeyboardInterrupt:
        delete_webhook.sync(hook.id, client=client)


def show(event: Any) -> None:
    print(event["data"].get("sequence", "-"), event["type"], flush=True)


if __name__ == "__main__":
    listen(show, tournament_id=uuid.UUID(sys.argv[1]))
