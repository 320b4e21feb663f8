from roundcast.cli import main

main(prog_name="roundcast")
