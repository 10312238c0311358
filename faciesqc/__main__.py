from faciesqc.cli import main

main(prog_name="faciesqc")
