def test_a_piped_table_gets_its_msa(cli, starter):
    table = "id,Tweet,likes\n007,مش عارف اعمل ايه,1.50\n"
    done = cli("translate", "-m", starter, "--column", "tweet", stdin=table)
    assert done.stdout == "id,Tweet,msa,likes\n007,مش عارف اعمل ايه,لا أعرف ماذا أفعل,1.50\n"


def test_a_cell_cannot_hold_an_nbest_list(cli):
    done = cli("translate", "--column", "tweet", "--nbest", 2, stdin="tweet\na\n")
    assert (done.returncode, done.stdout) == (1, "")
    assert "--nbest" in done.stderr
