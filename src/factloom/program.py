"""Whether factloom is the program that runs, or a library inside another.

The program may take liberties that would surprise a host: it starts processes, and keeps torch from spaCy.
"""

import threading

OWN_PROCESS = threading.Event()
