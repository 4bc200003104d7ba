"""Runs the bot, but replaces the welcome's proof of the password with the first argument's hex."""

import sys

import bot
import enet
import secure
from session import wire

proof = bytes.fromhex(sys.argv.pop(1))


class FalseConnection(secure.Connection):
    def receive(self):
        for channel, packet in super().receive():
            if channel == enet.RELIABLE:
                message = wire.ToClient.from_bytes_packed(packet).as_builder()
                if message.which() == "welcome":
                    message.welcome.passwordProof = proof
                    packet = message.to_bytes_packed()
            yield channel, packet


secure.Connection = FalseConnection
bot.main()
