"""Says which games a request may name: the built-in and installed ones, and the given plugins.

The library's `find` runs any path as code, so a request's text never reaches it. The text is only
looked up among the names that were known at the start.
"""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from handrank.api.page_support import Game, facts_about, find, listings
from handrank.errors import InputError, quoted


class GameShelf:
    """The games of one run of the server."""

    def __init__(self, plugins: Sequence[str]) -> None:
        """Raises `InputError` if one of the plugins can't be loaded."""
        self._plugins = list(dict.fromkeys(plugins))
        self._loading = Lock()  # Loading a plugin changes `sys.path` for a moment.
        self._versions: dict[str, tuple[Game | str, int]] = {}
        """For each plugin, its latest game or error, and how many it has had."""
        for plugin in self._plugins:
            find(plugin)
        listed = [name for name, _, _, error in listings() if not error]
        self._names = list(dict.fromkeys(self._plugins + listed))

    def game_named(self, name: str) -> Game:
        """Returns a game as it now is. A plugin whose file has been saved is loaded again."""
        if name not in self._names:
            raise InputError(f"there is no game {quoted(name)} here; expected one from the list")
        with self._loading:
            return find(name)

    def describe_all(self) -> dict[str, dict[str, Any]]:
        """Returns what the page's forms need of each game, by its name."""
        return {name: self._describe(name) for name in self._names}

    def _describe(self, name: str) -> dict[str, Any]:
        is_plugin = name in self._plugins
        try:
            return facts_about(self.game_named(name)) | {"isPlugin": is_plugin}
        except InputError as error:
            return {"error": str(error), "isPlugin": is_plugin}

    def plugin_versions(self) -> list[int]:
        """Returns a number for each plugin, which rises whenever its rule or its error changes."""
        for name in self._plugins:
            current: Game | str
            try:
                current = self.game_named(name)
            except InputError as error:
                current = str(error)
            latest, version = self._versions.get(name, (current, 0))
            self._versions[name] = (current, version if current == latest else version + 1)
        return [version for _, version in self._versions.values()]
