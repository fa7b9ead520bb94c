import sys

from workreg_workers.cli import main

sys.exit(main())
