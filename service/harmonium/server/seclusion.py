"""Importing this module makes a process leave signals and the log to the web process.

That drains before it stops the workers, and libraries' warnings may quote a request. It is a module because
importing is all that a fork server can be told to do.
"""

import logging
import signal
import warnings

signal.signal(signal.SIGINT, signal.SIG_IGN)
signal.signal(signal.SIGTERM, signal.SIG_IGN)
warnings.simplefilter("ignore")
logging.disable()
