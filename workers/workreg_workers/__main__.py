from workreg_workers.entry import main

main()
