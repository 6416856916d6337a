"""A network namespace with only loopback.

The server listens on every interface and here lets anyone become dungeon master, so it is never
started anywhere else.
"""

import fcntl
import os
import socket
import struct
import subprocess
import sys

OUTER_NAMESPACE = "DUNGEONPACK_TEST_OUTER_NETNS"
SIOCGIFFLAGS = 0x8913
SIOCSIFFLAGS = 0x8914
IFF_UP = 1
INTERFACE_REQUEST = struct.Struct("16sH22x")


def _namespace():
    return os.readlink("/proc/self/ns/net")


def _has_moved():
    return os.environ.get(OUTER_NAMESPACE, _namespace()) != _namespace()


def _unshare():
    # Anyone but root needs a user namespace too, for the right to bring loopback up.
    own_user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    return ["unshare", "--net", *own_user]


def _interface_flags(request, name, flags=0):
    with socket.socket() as control:
        reply = fcntl.ioctl(control, request, INTERFACE_REQUEST.pack(name.encode(), flags))
    return INTERFACE_REQUEST.unpack(reply)[1]


def obstacle():
    """Say why this machine cannot give us a namespace, or return None."""
    try:
        trial = subprocess.run([*_unshare(), "true"], capture_output=True, text=True)
    except FileNotFoundError:
        return "there is no 'unshare' to make a private network with (Debian: util-linux)"
    if trial.returncode:
        return f"a private network cannot be made here ({trial.stderr.strip()})"
    return None


def isolate():
    """Start this program again in a new namespace; there, bring loopback up and return."""
    if not _has_moved():
        command = [*_unshare(), sys.executable, *sys.orig_argv[1:]]
        os.execvpe(command[0], command, {**os.environ, OUTER_NAMESPACE: _namespace()})
    _interface_flags(SIOCSIFFLAGS, "lo", IFF_UP)


def is_isolated():
    names = [name for _, name in socket.if_nameindex()]
    up = [name for name in names if _interface_flags(SIOCGIFFLAGS, name) & IFF_UP]
    return _has_moved() and up == ["lo"]
