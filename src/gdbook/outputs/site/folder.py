"""The folder that a site is built into. The new site replaces the old only once it is whole."""

import shutil
from contextlib import suppress
from pathlib import Path

from gdbook.errors import Refusal
from gdbook.storage import write_whole

MANIFEST = "assets/gdbook-files.txt"  # the files that are the book's, and so may be replaced
HOSTING = {"CNAME"}  # what a host may need in a folder that has not yet held the book


class SiteFolder:
    """A build writes to `draft`, a hidden folder inside this one, and then calls `publish`."""

    def __init__(self, folder: Path) -> None:
        if folder.is_file():
            raise Refusal(f"{folder} is a file; name a folder")
        self.folder, self.draft = folder, folder / ".gdbook-draft"
        self._is_new = not folder.exists()
        if not self._ours() and (strangers := sorted(_files(folder) - HOSTING)):
            raise Refusal(
                f"{folder} holds {strangers[0]}, and no build of the book; "
                "choose an empty or new folder"
            )
        shutil.rmtree(self.draft, ignore_errors=True)  # what a build that was killed left
        self.draft.mkdir(parents=True)

    def publish(self) -> None:
        """Put the draft in the old site's place. Files that are not the book's stay."""
        old, new = self._ours(), _files(self.draft)
        if taken := sorted((new - old) & _files(self.folder)):
            raise Refusal(
                f"{self.folder} holds {taken[0]}, which is not from a build of the book, and "
                "building would replace it; move it away"
            )
        self._record(old | new)  # so that the folder is still ours, if this is cut short
        for name in sorted(new):
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.draft / name).replace(self.folder / name)
        for name in (old - new - {MANIFEST}) & _files(self.folder):
            (self.folder / name).unlink()
        self._record(new)
        self.discard()

    def discard(self) -> None:
        shutil.rmtree(self.draft, ignore_errors=True)
        if self._is_new:
            with suppress(OSError):  # it is not empty
                self.folder.rmdir()

    def _ours(self) -> set[str]:
        manifest = self.folder / MANIFEST
        return set(manifest.read_text("utf-8").splitlines()) if manifest.is_file() else set()

    def _record(self, names: set[str]) -> None:
        write_whole(self.folder / MANIFEST, "\n".join(sorted({MANIFEST, *names})).encode())


def _files(folder: Path) -> set[str]:
    """Return every file, except those in hidden entries at the top, such as `.git`."""
    paths = [path for top in folder.glob("[!.]*") for path in (top, *top.glob("**/*"))]
    return {path.relative_to(folder).as_posix() for path in paths if not path.is_dir()}
