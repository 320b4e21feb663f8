from roundcast.cli import run

run()
