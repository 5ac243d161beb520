import sys

from protocol.lab.commands import main

sys.exit(main(sys.argv[1:]))
