from framelex.cli import main

main()
