"""Sending one message, which blocks. No failure quotes a URL, since a URL may hold a secret.

The libraries are imported on first use, so that a worker with nothing to send does not carry them.
"""

import logging
from collections.abc import Mapping
from datetime import UTC, datetime
from urllib.parse import quote

import msgspec

from workreg_contracts.events import CONTENT_TYPE, OverlapEvent
from workreg_rules.definition import Notify
from workreg_workers.roles.notifier.messages import Message

_TIMEOUT_SECONDS = 10
_ADDRESS = "{address}"


class NotSent(Exception):
    """The destination did not take the message."""


def post_webhook(environment: Mapping[str, str], entry: Notify, event: OverlapEvent) -> None:
    """Posts the event, signed as Standard Webhooks has it."""
    import requests
    from standardwebhooks.webhooks import EmptyWebhookSecretError, Webhook

    url, secret = _variable(environment, entry.webhook_env), _variable(environment, entry.secret_env)
    body, now = msgspec.json.encode(event), datetime.now(UTC)
    try:
        signature = Webhook(secret).sign(event.id, now, body.decode())
    except (ValueError, EmptyWebhookSecretError):
        raise NotSent(
            f"{entry.secret_env} is not a secret in base64, with or without whsec_ before it"
        ) from None
    headers = {
        "Content-Type": CONTENT_TYPE,
        "webhook-id": event.id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signature,
    }
    try:
        with requests.post(
            url, body, headers=headers, timeout=_TIMEOUT_SECONDS, allow_redirects=False, stream=True
        ) as response:
            if not 200 <= response.status_code < 300:
                raise NotSent(f"the receiver at {entry.webhook_env} answered {response.status_code}")
    except (requests.RequestException, ValueError) as error:
        raise NotSent(f"the request to {entry.webhook_env} failed: {type(error).__name__}") from None


def notify(environment: Mapping[str, str], entry: Notify, address: str | None, message: Message) -> None:
    """Sends the message through Apprise, to the person with this address if there is one."""
    import apprise

    logging.getLogger("apprise").disabled = True
    url = _variable(environment, entry.apprise_env)
    if (_ADDRESS in url) != bool(address):
        raise NotSent(
            f'{entry.apprise_env} must hold {_ADDRESS} if its entry has to = "people", and only then'
        )
    target = apprise.Apprise()
    if not target.add(url.replace(_ADDRESS, quote(address or "", safe=""))):
        raise NotSent(f"{entry.apprise_env} is not a URL that Apprise knows")
    if not target.notify(message.body, message.title, body_format=apprise.NotifyFormat.TEXT):
        raise NotSent(f"the service at {entry.apprise_env} did not take the message")


def _variable(environment: Mapping[str, str], name: str | None) -> str:
    if value := environment.get(name or "", "").strip():
        return value
    raise NotSent(f"{name} is not set in the notifier's environment")
