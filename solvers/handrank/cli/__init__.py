"""This folder is the `solve` command. It parses, calls the library and prints, with no game logic.

Read `commands.py` first. Each command there is a record: its help, the library function that it
calls, and its arguments and options, which are records from `options.py`.

Here is the path of one command line:

    solve study holdem QQ+ AK --board Jh 9h 4c --format json

1. `app.py` hands the words to the shortcut parser, which looks `study` up in `commands.py`. If the
   first word were a ruleset, such as `holdem`, the command would be that module's `main_job`.
2. `grouping.py` divides the other words into options and arguments. The shell has split the board
   into three words, so it joins them again.
3. `shortcut.py` turns those into values, under the names of the library's keywords:
   `ruleset="holdem", lines=["QQ+", "AK"], board=["Jh 9h 4c"], format="json"`.
4. `running.py` takes out the format, and calls `handrank.study` with the rest. Meanwhile
   `listener.py` shows the job's notes and progress on standard error.
5. `showing/` writes the result's lines in that format, and `terminal.py` prints them.

An `InputError` at any step goes back to `app.py`, which prints it and exits with status 2.

There are two parsers, because Typer takes longer to import than most jobs take to run. The shortcut
reads only a line that is plainly right. At anything else, such as `--help`, `--seed x` or a
missing argument, it gives up, and `typer_app.py` does steps 1 to 3 instead. So all help and
completion are Typer's, as are the complaints about usage that `usage.py` doesn't word. Both parsers
are driven by the same records, and a test checks that they read random lines alike.
"""
