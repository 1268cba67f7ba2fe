"""The `coursebook` command. Each command imports its own machinery, to keep start-up short."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from coursebook.course import current_course
from coursebook.errors import CourseError

app = typer.Typer(
    help="Build the course's website, and check and grade its homework.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Notebooks = Annotated[list[Path] | None, Argument(help="Only these chapters or solutions.")]
Language = Annotated[str | None, Option("--lang", help="zh or en. Default: BOOK_LANG, or zh.")]
Timeout = Annotated[float, Option(min=0.1, help="Seconds for one statement or check.")]


@app.command()
def build(
    solutions: Annotated[bool, Option(help="Publish the solutions too.")] = True,
) -> None:
    """Build the Chinese and the English website."""
    from coursebook.site.build import build_edition

    course = current_course()
    if not build_edition(course, course.root / "_build", "zh", solutions):
        raise CourseError("The build failed. Warnings count as errors: see above.")
    html = course.root / "_build" / "html"
    print(f"中文:    {html / 'index.html'}\nEnglish: {html / 'en' / 'index.html'}")


@app.command()
def sync(
    notebooks: Notebooks = None,
    confirm: Annotated[bool, Option(help="Accept twins of which only one has changed.")] = False,
) -> None:
    """Regenerate exercises, listings and set-up cells, and strip outputs."""
    from coursebook.sync import sync as sync_course

    course = current_course()
    for path in sync_course(course, notebooks or [], confirm):
        print(f"wrote {course.label(path)}")


@app.command()
def lint(notebooks: Notebooks = None) -> None:
    """Check the notebook conventions."""
    from coursebook.lint import lint as lint_course

    problems = lint_course(current_course(), notebooks or [])
    print("\n".join(problems) or "No problems found.")
    raise typer.Exit(1 if problems else 0)


@app.command()
def check(notebook: Path, lang: Language = None, timeout: Timeout = 30) -> None:
    """Score your homework on its visible checks. Exits with 0 only for full marks."""
    from coursebook.grading.selfcheck import check_notebook

    raise typer.Exit(0 if check_notebook(notebook, lang, timeout) else 1)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal without Chinese is no reason to stop
    try:
        app()
    except CourseError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
