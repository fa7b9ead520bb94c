import sys

from workreg.entry import main

sys.exit(main())
