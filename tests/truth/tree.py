"""The files of a saved inventory (docs/schemas/inventory.schema.json), by path."""

from posixpath import dirname, join

from compare import Json

MAX_LINKS = 40


def binary(file: Json) -> Json:
    found: Json = file.get("content", {}).get("binary", {})
    return found


class Tree:
    def __init__(self, inventory: Json) -> None:
        # A path that is not UTF-8 is saved as an object.
        self.files: dict[str, Json] = {
            file["path"]: file
            for file in inventory["files"]
            if isinstance(file["path"], str)
        }

    def walk(self, path: str) -> list[str]:
        """The links on the way to a path, and then where it really is."""
        links: list[str] = []
        here, rest = "/", path.split("/")
        while rest and len(links) < MAX_LINKS:
            name = rest.pop(0)
            if name in ("", "."):
                continue
            here = dirname(here) if name == ".." else join(here, name)
            if (file := self.files.get(here, {})).get("type") == "symlink":
                links.append(here)
                rest = file["link"].split("/") + rest
                here = "/" if file["link"].startswith("/") else dirname(here)
        return [*links, here]

    def resolve(self, path: str) -> str:
        return self.walk(path)[-1]
