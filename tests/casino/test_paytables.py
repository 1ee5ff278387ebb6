import parametrize_from_file as pff

from handrank import advise, odds


@pff.parametrize
def test_read(solve, arguments, pays):
    found = solve(f"{arguments} --format json").json["pays"]
    assert "-".join(map(str, found.values())) == pays


@pff.parametrize
def test_refused(solve, arguments, says):
    run = solve(arguments)
    assert (run.status, run.out) == (2, "")
    assert says in run.err


def test_a_dict_changes_rows_by_name():
    assert odds("threecard", pays={"flush": 3}) == odds("threecard", pays=(40, 30, 6, 3, 1))
    assert (
        advise("jacks-or-better", "AhKhQhJh9h", pays={"Royal Flush": 250}).pays["royal flush"]
        == 250
    )
