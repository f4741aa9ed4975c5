import sys

from wordtide.cli import main

if __name__ == "__main__":
    sys.exit(main())
