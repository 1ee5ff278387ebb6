"""A home folder of a program's own, from which the user's languages are still found.

Interpreters, compilers and packages often live in the user's home, and are looked for through
`HOME`. So the new home has a link to each such folder, and to nothing else.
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
_TOOL_SETTINGS = ".tool-versions", ".asdfrc", ".python-version", ".condarc"
"""Small files that choose a version. They are copied, so the user's own are safe."""
_TOOL_VARIABLES = {
    "CARGO_HOME": ".cargo",
    "RUSTUP_HOME": ".rustup",
    "PYENV_ROOT": ".pyenv",
    "GOPATH": "go",
}
"""Variables that point each tool at the user's real folder. A link won't do: some tools rebuild
when the path changes, and Windows may allow no links."""
_SHARED_FOLDERS = {
    ".cache": "XDG_CACHE_HOME",
    ".config": "XDG_CONFIG_HOME",
    ".local/share": "XDG_DATA_HOME",
    ".local/state": "XDG_STATE_HOME",
}
"""Folders in which any program may write, so the new home has its own. Each has the variable that
may have moved the user's."""
_JAVA_VARIABLE = "JAVA_TOOL_OPTIONS"


def environment_with_home(home: Path) -> dict[str, str]:
    """Makes the folder `home`, and returns the environment for a program that has it."""
    users_home = Path(os.path.expanduser("~"))
    for name in _SHARED_FOLDERS:
        (home / name).mkdir(parents=True)
    for name in [*" ".join(_TOOL_FOLDERS.values()).split(), *_folders_on_path(users_home)]:
        _link(home / name, _users_folder(users_home, name))
    for name in _TOOL_SETTINGS:
        with suppress(OSError):
            shutil.copyfile(users_home / name, home / name)
    environment = dict(os.environ)
    for variable in _SHARED_FOLDERS.values():
        environment.pop(variable, None)
    for variable, name in _TOOL_VARIABLES.items():
        if os.path.isdir(users_home / name):
            environment.setdefault(variable, str(users_home / name))
    # Java takes the home from the system's list of users, and not from HOME.
    java_options = f'{environment.get(_JAVA_VARIABLE, "")} -Duser.home="{home}"'
    environment[_JAVA_VARIABLE] = java_options.lstrip()
    environment["HOME"] = str(home)
    if "USERPROFILE" in environment:
        environment["USERPROFILE"] = str(home)
    return environment


def without_javas_notice(complaints: str) -> str:
    """Removes Java's notice of our options from standard error, where it would look like a
    fault."""
    return re.sub(rf"(?m)^Picked up {_JAVA_VARIABLE}: .*\n", "", complaints)


def _users_folder(users_home: Path, name: str) -> Path:
    for shared, variable in _SHARED_FOLDERS.items():
        if Path(name).is_relative_to(shared) and os.environ.get(variable):
            return Path(os.environ[variable], Path(name).relative_to(shared)).absolute()
    return users_home / name


def _folders_on_path(users_home: Path) -> Iterator[str]:
    """Yields the hidden folders that have commands, such as `.tool` for `~/.tool/bin`."""
    for folder in map(Path, os.get_exec_path()):
        if folder.is_relative_to(users_home):
            name = folder.relative_to(users_home).as_posix()
            if found := re.match(r"(?:\.local/share/|\.(?:local|config|cache)/|\.\b)[^/]+", name):
                yield found[0]


def _link(link: Path, folder: Path) -> None:
    """Makes `link` lead to `folder`, if that exists.

    A link inside another is skipped, since it would be made in the user's real home.
    """
    if os.path.isdir(folder) and not any(map(os.path.islink, link.parents)):
        with suppress(OSError):  # Windows allows few users to make a link.
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(folder, target_is_directory=True)
