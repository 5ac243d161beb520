import sys

from carcanet.cli import main
from carcanet.shadows import prefer_ours

if __name__ == "__main__":
    # `python -m` looks in the current folder first.
    prefer_ours()
    sys.exit(main())
