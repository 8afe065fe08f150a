import email
import email.policy

from aiosmtpd.controller import Controller

from tests.support.processes import free_port


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def mail_server():
    """Not yet started. Its `handler` is the list of what it received."""
    return Controller(Inbox(), hostname="127.0.0.1", port=free_port())
