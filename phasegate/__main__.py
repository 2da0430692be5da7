from phasegate.cli.main import main

main()
