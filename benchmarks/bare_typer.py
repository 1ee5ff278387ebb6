"""The baseline for start-up: the least that any Typer program costs."""

import typer


def greet(name: str) -> None:
    print(f"Hello, {name}")


typer.run(greet)
