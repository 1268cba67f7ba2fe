"""The wheel, unpacked away from the checkout, and the copy of the course that it writes."""

import sys
import zipfile

import pytest

from coursebook.course import Course
from coursebook.errors import CourseError
from coursebook.scaffold import CONTENTS, copy_course
from support import HOMEWORK, ROOT, read_csv, run, write_files


def test_the_wheel_writes_a_course_that_can_be_graded(tmp_path):
    built = run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path)
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "lib")
    tops = {path.name.partition("-")[0] for path in (tmp_path / "lib").iterdir()}
    assert tops == {"coursebook", "coursebook_course"}

    def installed(*arguments, cwd=tmp_path):
        result = run(sys.executable, *arguments, cwd=cwd, PYTHONPATH=str(tmp_path / "lib"))
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    assert str(tmp_path) in installed("-c", "import coursebook; print(coursebook.__file__)")
    installed("-m", "coursebook", "init", "copy")
    copy = tmp_path / "copy"
    assert Course(copy).files(*CONTENTS) == Course(ROOT).files(*CONTENTS)
    arguments = ("--homework", HOMEWORK, "--out", "out", "--no-isolation")
    installed("-m", "coursebook", "grade", "examples/class/王五.ipynb", *arguments, cwd=copy)
    assert read_csv(copy / "out/grades.csv")[0]["score"] == "11"


@pytest.mark.parametrize("mine", ["README.md", "chapters"])
def test_init_overwrites_nothing(tmp_path, mine):
    write_files(tmp_path, {mine: "mine"})
    with pytest.raises(CourseError, match=f"Nothing was written.*{mine}"):
        copy_course(tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(mine, "mine")]


def test_init_restores_only_what_is_missing(tmp_path):
    copy_course(tmp_path)
    (tmp_path / "LICENSE").unlink()
    assert copy_course(tmp_path) == 1
