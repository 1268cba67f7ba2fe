"""Where a course's files are."""

from dataclasses import dataclass
from pathlib import Path

from coursebook.errors import CourseError

FOLDERS = ("chapters", "exercises", "solutions")


@dataclass(frozen=True)
class Course:
    root: Path

    def notebooks(self, *folders: str) -> list[Path]:
        return [path for name in folders for path in sorted((self.root / name).glob("*.ipynb"))]

    def path(self, folder: str, name: str) -> Path:
        return self.root / folder / f"{name}.ipynb"

    def label(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def helpers(self) -> dict[str, bytes]:
        """The files of `utils/`, by their path in the course."""
        files = sorted(path for path in (self.root / "utils").rglob("*") if path.is_file())
        return {
            self.label(path): path.read_bytes()
            for path in files
            if not any(
                part.startswith((".", "__pycache__")) for part in self.label(path).split("/")
            )
        }


def find_course(*starts: Path) -> Course | None:
    """The nearest course at or above one of these places."""
    for start in starts:
        for folder in (start.resolve(), *start.resolve().parents):
            if (folder / "_toc.yml").is_file() and (folder / "chapters").is_dir():
                return Course(folder)
    return None


def current_course() -> Course:
    course = find_course(Path.cwd())
    if course is None:
        raise CourseError(f"No course at or above {Path.cwd()}: go to the folder with _toc.yml.")
    return course
