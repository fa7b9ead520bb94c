import sys

from workreg_workers.entry import main

sys.exit(main())
