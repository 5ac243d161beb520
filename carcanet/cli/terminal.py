import signal
import threading


def outlive_the_terminal() -> None:
    """Other people's game goes on when our terminal is closed."""
    if hasattr(signal, "SIGHUP") and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
