import pytest
from openpyxl import Workbook

from coursebook.classroom.roster import read_roster
from coursebook.classroom.rows import Row
from coursebook.classroom.upload import plan_upload
from coursebook.errors import CourseError
from coursebook.grading.runner import Mark, Result

PEOPLE = [("007", "张三"), ("2026002", "李四")]

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (70),Homework 10 (71),Current Score
    Points Possible,,,,,10.00,100.00,(read only)
"Zhang, San",501,007,zs,A,9.00,,90
"Li, Si",502,2026002,ls,A,8.00,55,80
"""
MOODLE = {
    "English": "Identifier,Full name,Email,Status,Grade,Maximum Grade,Grade can be changed\n"
    "Participant 31,张三,a@example.org,Submitted,,100.00,Yes\n"
    "Participant 32,李四,b@example.org,No submission,,100.00,Yes\n",
    "Chinese": "标识符,全名,电子邮件,状态,成绩,最高成绩,成绩可以更改\n"
    "参与者31,张三,a@example.org,已提交,,100.00,是\n"
    "参与者32,李四,b@example.org,未提交,,100.00,是\n",
    "German": "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar\n"
    'Teilnehmer/in31,张三,a@example.org,Abgegeben,,"100,00",Ja\n'
    'Teilnehmer/in32,李四,b@example.org,Keine Abgabe,,"100,00",Ja\n',
}


@pytest.fixture
def roster(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "roster.csv")

    return read


def people(roster):
    return [(student.number, student.name) for student in roster.students]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "学号,姓名\n007,张三\n2026002,李四\n",
        "学号;姓名\r\n007;张三\r\n\r\n;\r\n2026002;李四",
        "机器学习, 2026 秋\n\n序号\t姓 名\t学号\n1\t张三\t007\n2\t李四\t2026002\n合计\t\t共 2 人\n",
        "NAME, Student_ID\n张三, '007\n李四 , ２０２６００２\n",
        'ID,学号 (Student ID),姓名 Name\n1,"=""007""",张三\n2,2026002,李四\n2,2026002,李四\n',
        "Name,Machine learning\nstudent number,name\n007,张三\n2026002.0,李四\n",
    ],
)
def test_a_roster_as_teachers_save_it(roster, text, encoding):
    assert people(roster(text, encoding)) == PEOPLE


def test_western_names_saved_by_excel(roster):
    text = "ID;First name;Last name\n1;José;Müller\n2;Zoë;Smith\n"
    assert people(roster(text, "cp1252")) == [("1", "José Müller"), ("2", "Zoë Smith")]


def test_a_workbook_with_a_title_formatted_zeros_and_a_sheet_for_each_class(tmp_path):
    book = Workbook()
    for row in (["点名册"], [], ["学号", "姓名"], [7, "张三"]):
        book.active.append(row)
    book.active["A4"].number_format = "000"
    second = book.create_sheet()
    for row in (["姓名", "学号"], ["李四", 2026002.0]):
        second.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert people(read_roster(tmp_path / "roster.xlsx")) == PEOPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists no students"),
        ("007,张三\n008,李四\n", "lists no students under a header"),
        ("学号,姓名\n007,张三\n007,李四\n", "row 3: .* also in row 2"),
        ("学号,姓名\n2.02601E+11,张三\n", "lost its digits"),
        ("PK not really", "damaged"),
    ],
)
def test_a_bad_roster_names_its_fault(roster, text, cause):
    with pytest.raises(CourseError, match=cause):
        roster(text)


def filled(roster, homework="10-gini-and-entropy", column=None):
    result = Result([Mark("q1", 15, True), Mark("q2", 5, False)])
    rows = [Row(roster.students[0], "graded", "a", result), Row(roster.students[1], "missing")]
    return plan_upload(roster, homework, column).filled(rows, 20).decode("utf-8-sig").splitlines()


def test_canvas_gets_scaled_scores_in_the_homeworks_column_alone(roster):
    assert filled(roster(CANVAS))[2:] == [
        '"Zhang, San",501,007,zs,A,9.00,75,90',
        '"Li, Si",502,2026002,ls,A,8.00,55,80',
    ]


def test_canvas_gets_a_new_column_when_none_is_named_after_the_homework(roster):
    lines = filled(roster(CANVAS), "04-regression-metrics")
    assert [line.rpartition(",")[2] for line in lines] == ["04-regression-metrics", "20", "15", ""]


def test_the_teacher_can_name_the_column(roster):
    assert ",A,7.5,,90" in filled(roster(CANVAS), column="homework 1")[2]
    with pytest.raises(CourseError, match="exactly one of"):
        filled(roster(CANVAS), column="Quiz")


@pytest.mark.parametrize("language", MOODLE)
def test_a_moodle_worksheet_is_filled_in_any_language(roster, language):
    worksheet = roster(MOODLE[language])
    assert [(s.account, s.name) for s in worksheet.students] == [("31", "张三"), ("32", "李四")]
    before = MOODLE[language].splitlines()
    assert filled(worksheet) == [before[0], before[1].replace(",,", ",75,"), before[2]]
