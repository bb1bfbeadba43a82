from whichway.cli import main

main()
