"""This module gives a program a temporary home folder, in which the user's languages still work.

With the user's real home, a program that writes `~/output.txt` could destroy a file. But an empty
home won't do either: interpreters, compilers and packages often live in the user's home, and are
looked for through `HOME`. So the new home has a link to each such folder, and to nothing else.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_TOOL_FOLDERS = {
    "Python": ".pyenv .local/bin .local/lib .local/lib64 .local/pipx Library/Python .conda .pixi"
    " .rye .virtualenvs .local/share/virtualenvs .local/share/pipx .local/share/uv .cache/uv"
    " .cache/pypoetry Library/Caches/pypoetry .cache/handrank Library/Caches/handrank",
    "JavaScript": ".nvm .volta .nodenv .local/share/fnm .node_modules .node_libraries .bun .deno"
    " .npm .cache/deno",
    "Java": ".sdkman .jenv .m2 .gradle .ivy2 .sbt .cache/coursier",
    "Rust": ".cargo .rustup",
    "Go": "go/pkg .goenv .config/go .cache/go-build Library/Caches/go-build",
    "Ruby": ".rbenv .rvm .gem .local/share/gem",
    "Haskell": ".ghcup .ghc .cabal .stack .local/state/cabal",
    "others": ".asdf .local/share/mise .config/mise .local/state/mise .nix-profile .plenv .julia"
    " .luarocks .opam .dotnet .nuget .mix .swiftly R Library/R",
}
"""For each language, the folders of a home that hold its tools, with spaces between them."""
_TOOL_SETTINGS = (".tool-versions", ".asdfrc", ".python-version", ".condarc")
"""Small files that choose a tool's version. They are copied, so the user's own are safe."""
_TOOL_VARIABLES = {
    "CARGO_HOME": ".cargo",
    "RUSTUP_HOME": ".rustup",
    "PYENV_ROOT": ".pyenv",
    "GOPATH": "go",
}
"""Variables that point a tool at its folder in the user's real home. A link won't do for these:
some tools rebuild when the path changes, and Windows may allow no links."""
_XDG_VARIABLE_BY_FOLDER = {
    ".cache": "XDG_CACHE_HOME",
    ".config": "XDG_CONFIG_HOME",
    ".local/share": "XDG_DATA_HOME",
    ".local/state": "XDG_STATE_HOME",
}
"""The standard folders in which any program may write, so that the new home needs its own. With
each is the variable by which a user can move it elsewhere."""
_HIDDEN_TOOL_FOLDER = r"(?:\.local/share/|\.(?:local|config|cache)/|\.\b)[^/]+"
"""Matches `.tool` at the start of `.tool/bin`, and `.local/share/tool` in `.local/share/tool/bin`.
It takes one tool's folder, and not the whole of a standard folder."""
_JAVA_VARIABLE = "JAVA_TOOL_OPTIONS"


def make_home(home: Path) -> None:
    """Creates the folder `home`, with links to the user's tools and copies of their settings."""
    for name in _XDG_VARIABLE_BY_FOLDER:
        (home / name).mkdir(parents=True)
    for name in _tool_folder_names():
        _link_if_present(home / name, _real_folder(name))
    for name in _TOOL_SETTINGS:
        with suppress(OSError):  # Few users have them all.
            shutil.copyfile(_real_home() / name, home / name)


def environment_with_home(home: Path) -> dict[str, str]:
    """Returns our own environment variables, changed so that a program's `~` is `home`."""
    environment = dict(os.environ)
    environment["HOME"] = str(home)
    if "USERPROFILE" in environment:  # This is the home on Windows.
        environment["USERPROFILE"] = str(home)
    # Java takes the home from the system's list of users, and not from HOME.
    java_options = environment.get(_JAVA_VARIABLE, "")
    environment[_JAVA_VARIABLE] = f'{java_options} -Duser.home="{home}"'.lstrip()
    # These variables would lead a program back to the user's real folders.
    for variable in _XDG_VARIABLE_BY_FOLDER.values():
        environment.pop(variable, None)
    # A few tools are sent to their real folders, unless the user has already set the variable.
    for variable, name in _TOOL_VARIABLES.items():
        folder = _real_home() / name
        if os.path.isdir(folder):
            environment.setdefault(variable, str(folder))
    return environment


def without_java_notice(stderr: str) -> str:
    """Returns standard error without the line in which Java announces the options that we set.

    That line would look like an error of the program's own.
    """
    return re.sub(rf"(?m)^Picked up {_JAVA_VARIABLE}: .*\n", "", stderr)


def _real_home() -> Path:
    return Path(os.path.expanduser("~"))


def _tool_folder_names() -> Iterator[str]:
    """Yields the folders that may hold tools, as paths from the home.

    They are the well-known ones, and then any hidden folder of the home that is on `PATH`.
    """
    for names in _TOOL_FOLDERS.values():
        yield from names.split()
    real_home = _real_home()
    for folder in map(Path, os.get_exec_path()):
        if folder.is_relative_to(real_home):
            match = re.match(_HIDDEN_TOOL_FOLDER, folder.relative_to(real_home).as_posix())
            if match:
                yield match[0]


def _real_folder(name: str) -> Path:
    """Returns where the user keeps a folder such as `.cache/uv`. An XDG variable may move it."""
    path = Path(name)
    for standard_folder, variable in _XDG_VARIABLE_BY_FOLDER.items():
        moved_to = os.environ.get(variable)
        if moved_to and path.is_relative_to(standard_folder):
            return Path(moved_to, path.relative_to(standard_folder)).absolute()
    return _real_home() / path


def _link_if_present(link: Path, folder: Path) -> None:
    """Makes `link`, in the temporary home, lead to the user's real `folder`, if that exists."""
    if not os.path.isdir(folder):
        return
    if any(os.path.islink(parent) for parent in link.parents):
        return  # A link inside another link would be made in the user's real home.
    with suppress(OSError):  # Windows allows few users to make a link.
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(folder, target_is_directory=True)
