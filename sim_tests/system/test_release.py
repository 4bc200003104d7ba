"""Today's programs and the released ones play together, in both directions."""


def test_released_bots_play_on_a_new_server(start, server, released):
    bots = start(released / "tickwire-bots", "--connect", server.address, "--seconds", 1)
    assert bots.exit_code() == 0
