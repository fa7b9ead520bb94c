"""A machine of a test's own, made of Linux namespaces. Its only network is loopback.

Its first process is this file, run as a script. When that process ends, Linux ends all the others, so
nothing that a host leaves behind outlives the test, and stopping a machine is like cutting its power.
"""

import fcntl
import os
import signal
import socket
import struct
import subprocess
import sys

_MODEL_PORT = 18_080  # It is the same after a reboot, so the hosts' settings stay right.
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1


class Unavailable(Exception):
    """This system does not let us make namespaces."""


class Machine:
    def __init__(self):
        if sys.platform != "linux":
            raise Unavailable("the hosts are kept from the network by Linux namespaces")
        self._is_root = os.geteuid() == 0
        self._control, theirs = socket.socketpair()
        user = [] if self._is_root else ["--map-current-user", "--keep-caps"]
        command = ["unshare", *user, "--net", "--ipc", "--pid", "--mount-proc", "--kill-child"]
        with theirs:
            self._process = subprocess.Popen(
                [*command, sys.executable, "-I", __file__], stdin=theirs, stderr=subprocess.PIPE, text=True
            )
        if not self._control.recv(1):
            raise Unavailable(f"namespaces cannot be made: {self._process.communicate()[1].strip()}")

    def listen(self):
        """Returns a socket that listens on the machine's loopback, for a server in the test's process."""
        self._control.sendall(b".")
        return socket.socket(fileno=socket.recv_fds(self._control, 1, 1)[1][0])

    def command(self, arguments, cwd):
        """Returns the command that runs `arguments` on the machine."""
        spaces = f"/proc/{self._process.pid}/ns"
        user = [] if self._is_root else [f"--user={spaces}/user", "--preserve-credentials"]
        joined = [f"--net={spaces}/net", f"--ipc={spaces}/ipc", f"--mount={spaces}/mnt"]
        return ["nsenter", *user, *joined, f"--pid={spaces}/pid_for_children", "env", "-C", cwd, *arguments]

    def stop(self):
        self._control.close()
        self._process.communicate()


def _be_the_first_process():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Orphans become our children, and need no waiting for.
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))
    control = socket.socket(fileno=0)
    control.sendall(b".")
    while control.recv(1):
        with socket.create_server(("127.0.0.1", _MODEL_PORT)) as listener:
            socket.send_fds(control, [b"."], [listener.fileno()])


if __name__ == "__main__":
    _be_the_first_process()
