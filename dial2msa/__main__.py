from dial2msa.cli.main import main

main()
