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
    """Checks that the test is in a network namespace of its own, and brings its loopback interface up."""
    is_alone = os.environ.get("PLANWARD_ALONE") and [name for _, name in socket.if_nameindex()] == ["lo"]
    assert is_alone, "run `cargo xtask e2e frameworks`, which gives an empty environment and no network"
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))
