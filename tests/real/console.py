"""Runs a command on a terminal, and copies what it prints. SIGUSR1 stops reading that terminal, as a
Windows console does while text is selected in it; SIGUSR2 reads on."""
import fcntl
import os
import pty
import signal
import struct
import sys
import termios

terminal, line = pty.openpty()
fcntl.ioctl(line, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 200, 0, 0))
if os.fork() == 0:
    os.close(terminal)
    os.login_tty(line)
    os.execvp(sys.argv[1], sys.argv[1:])


def flow(action, word):
    termios.tcflow(line, action)
    os.write(1, word)


signal.signal(signal.SIGUSR1, lambda *_: flow(termios.TCOOFF, b"[selected]"))
signal.signal(signal.SIGUSR2, lambda *_: flow(termios.TCOON, b"[released]"))
while True:
    os.write(1, os.read(terminal, 4096))
