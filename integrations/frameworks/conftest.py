import fcntl
import os
import socket
import struct

import pytest

SET_INTERFACE_FLAGS, UP = 0x8914, 1


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def loopback_alone():
    """A new network namespace has only loopback, and that is down."""
    is_alone = os.environ.get("PLANWARD_ALONE") and [name for _, name in socket.if_nameindex()] == ["lo"]
    assert is_alone, "run `cargo xtask e2e frameworks`, which gives an empty environment and no network"
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))
