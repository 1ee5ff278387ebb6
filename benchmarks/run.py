"""The speed targets: `uv run --group benchmark python benchmarks/run.py [NAME...]`."""

import compileall
import sys
import sysconfig
from pathlib import Path

import casino
import chips
import first_run
import gallery
import handrank
import histories
import holdem
import page
import reading
import studies
import tutoring
import variants
import whole_process

# A child's peak memory starts at its parent's, so those that report one go first.
BENCHMARKS = [
    *(whole_process.growth, reading.million_lines, reading.long_table, casino.odds_and_advice),
    *(tutoring.mistakes, tutoring.long_diagnosis, tutoring.auditing, tutoring.checking),
    *(tutoring.grading, histories.long_history),
    *(
        casino.whole_games,
        casino.table_games,
        casino.shown_card,
        chips.push_or_fold,
        studies.study_memory,
        gallery.plugin_tables,
        whole_process.start_up,
        first_run.first_run,
        first_run.readme_tests,
    ),
    *(casino.moves, casino.points, chips.stakes, chips.true_gaps, histories.reviewing),
    *(reading.clean_files, reading.long_lines),
    *(holdem.sampling, holdem.exact, holdem.small_questions, holdem.many_spots),
    *(holdem.one_hand, holdem.arrays, holdem.threads, studies.studies, studies.omaha_ranges),
    *(studies.every_board, studies.omaha_study),
    *(variants.games, variants.plugin, variants.agreement),
    *(gallery.plugins, gallery.many_seats, page.grid_click),
]


def main() -> int:
    # The libraries too: uv installs no bytecode, and Python may be set not to write any.
    for folder in Path(handrank.__file__).parent, sysconfig.get_path("purelib"):
        compileall.compile_dir(folder, quiet=2)
    by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    if unknown := set(sys.argv[1:]) - set(by_name):
        raise SystemExit(f"no benchmark {min(unknown)}; expected some of {', '.join(by_name)}")
    results = [met for name in sys.argv[1:] or by_name for met in by_name[name]()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
