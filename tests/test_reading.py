"""A file as people save it reads as the clean file does, or gets a message that names the cause."""

import gzip
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import reading
from helpers.errors import InputError
from helpers.reading import read_labels, read_table

CLEAN = "Id,mass,site,label\n0,1.5,north,a\n1,-2.25,Zürich,b\n2,,south east,a\n3,40.0,north,b\n"
TABLE = pd.DataFrame(
    {
        "Id": [0, 1, 2, 3],
        "mass": [1.5, -2.25, np.nan, 40.0],
        "site": ["north", "Zürich", "south east", "north"],
        "label": ["a", "b", "a", "b"],
    }
)
SEMICOLONS = CLEAN.replace(",", ";")
HEADER, BODY = CLEAN.split("\n", 1)


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mes données")

    def write(content, name="table.csv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return write


SAME = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "quoted decimal commas": re.sub(r"(-?\d+)\.(\d+)", r'"\1,\2"', CLEAN),
    "space after separator": CLEAN.replace(",", ", "),
    "spaces around": CLEAN.replace(",", " , "),
    "separator ends each line": CLEAN.replace("\n", ",\n"),
    "separator ends each row": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "separator ends the header": HEADER + ",\n" + BODY,
    "byte-order mark": "\ufeff" + CLEAN,
    "sep line": "\ufeffsep=;\r\n" + SEMICOLONS,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "empty rows": CLEAN.replace("b\n", "b\n\n,,,\n  \n"),
    "title": "Survey of 2024, north and south\n\n" + CLEAN,
    "padded title": "Survey;;;\nSaved by:;me;;\n;;;\n" + SEMICOLONS,
    "underlined": HEADER + "\n,-,--,\n" + BODY,
    "group names": "which,size,where,\n" + CLEAN,
    "comments": "# one, two, three, four\n" * 300 + CLEAN,
    "gap as ?": CLEAN.replace(",,", ",?,"),
    "gap as NA": CLEAN.replace(",,", ",NA ,"),
    "gap as None": CLEAN.replace(",,", ",None,"),
    "infinity": CLEAN.replace(",,", ",-Inf,"),
    "spelled infinity": CLEAN.replace(",,", ",+Infinity,"),
    "typographic minus": CLEAN.replace("-", "−"),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_reads_as_the_clean_file(save, text):
    pd.testing.assert_frame_equal(read_table(save(text)), TABLE)


def test_reads_compressed_files(save):
    packed = save("", "table.zip")
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("table.csv", SEMICOLONS)
    for path in (packed, save(gzip.compress(SEMICOLONS.encode()), "table.csv.gz")):
        pd.testing.assert_frame_equal(read_table(path), TABLE)


LONG = "x,y,label\n" + "1.5,2,a\n" * 300
REFUSED = {
    "long row": (CLEAN.replace("Zürich", "Zürich,CH"), "line 3: too many fields"),
    "long first row": (CLEAN.replace("1.5", "1,5"), "line 2: too many fields"),
    "late long row": (LONG + "1,5,2,a\n", "line 302: too many fields"),
    "long row with a final separator": (
        CLEAN.replace("\n", ",\n").replace("Zürich", "Zürich,CH"),
        "line 3: too many fields",
    ),
    "short row": (LONG + "2,a\n", "line 302: too few fields"),
    "a short and a long row": (LONG + "2,a\n1,5,2,a\n", "line 302: too few fields"),
    "stray word": ("# note\n\n" + LONG + "heavy,2,a\n", "line 304: 'heavy' .* 'x'"),
    "units": (LONG.replace("\n", "\nkg,m,\n", 1), "line 2: 'kg'"),
    "frequent word": ("x,y\n" + "".join(f"{i}.5,1\nlow,2\n" for i in range(30)), "'low'"),
    "thousands": ('x,y\n"1,234.5",1\n"2,000.1",2\n', "line 2: '1,234.5'"),
    "ambiguous comma": ("x\ty\n1,234\t1\n5,678\t2\n", "line 2: '1,234'"),
    "more thousands than decimals": ("x;y\n205.706;1,5\n103.344;2\n950;3\n", "line 2: '205.706'"),
    "thousands points": ("x;y\n1.234;1,5\n12,5;2,5\n", "line 2: '1.234'"),
    "open quote": (LONG + '1,2,"a\n1,2,b\n', "line 302: a quotation mark"),
    "quotes that swallow rows": (LONG + '1,2,"a\n1,2,b\n1,2,"a\n', "line 302: a quotation mark"),
    "latin-1": (CLEAN.encode("latin-1"), "line 3: not UTF-8"),
    "utf-16": (CLEAN.encode("utf-16"), "line 1: not UTF-8"),
    "spreadsheet": (b"PK\x03\x04rest", "spreadsheet"),
    "empty": ("", "no rows"),
    "header only": (HEADER, "no rows"),
    "no header": (BODY, "line 1: .* Add a header"),
    "repeated name": (CLEAN.replace("site", "mass"), "two columns are 'mass'"),
}


@pytest.mark.parametrize(("content", "message"), REFUSED.values(), ids=REFUSED)
def test_names_the_file_and_the_place(save, content, message):
    with pytest.raises(InputError, match=rf"table\.csv.*{message}"):
        read_table(save(content))


def test_names_a_missing_or_cut_file(save, tmp_path):
    for path in (tmp_path / "no.csv", tmp_path, save(gzip.compress(LONG.encode())[:30], "t.gz")):
        with pytest.raises(InputError, match="cannot be read"):
            read_table(path)


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_COLUMNS", "MAX_CELLS"])
def test_refuses_beyond_the_limits_before_parsing(save, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 2)
    monkeypatch.delattr(pd, "read_csv")
    with pytest.raises(InputError, match="too large"):
        read_table(save(CLEAN))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (["0", "1"], [0, 1]),
        (["-1", "+1"], ["-1", "+1"]),
        (["True", "False"], [True, False]),
        (["TRUE", "FALSE"], ["TRUE", "FALSE"]),
        (["None", "NA"], ["None", "NA"]),
        (["01", "1.0"], ["01", "1.0"]),
    ],
)
def test_labels_stay_as_given_and_only_an_empty_one_is_missing(save, written, read):
    path = save("x,Kind\n1,{}\n2,{}\n3,\n".format(*written))
    labels = read_table(path, target="kind")["Kind"]
    assert labels[:2].tolist() == read
    assert [str(label) for label in labels[:2].tolist()] == written
    assert labels.isna().tolist() == [False, False, True]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ('"x","label"\n"7",0.5,"a"\n"9",1.5,"b"\n', ["Unnamed: 0", "x", "label"]),
        (",label\n0,a\n1,b\n", ["Unnamed: 0", "label"]),
        (",0\n0,1\n1,0\n", ["Unnamed: 0", "0"]),
        ("0,1,2\n0.5,1,2\n0.1,3,4\n", ["0", "1", "2"]),
        ("#,name\n1,a\n2,b\n", ["#", "name"]),
        ("x,tags\n1,a;b\n2,c;d\n", ["x", "tags"]),
        ("Title\ncolour,size\nred,big\nblue,small\n", ["colour", "size"]),
        ("x\n1\n2\n", ["x"]),
        ("x,y,label\n1,2,\n3,4,\n", ["x", "y", "label"]),
    ],
)
def test_finds_the_header(save, text, columns):
    table = read_table(save(text))
    assert (table.columns.tolist(), len(table)) == (columns, 2)


def test_keeps_ids_and_categories_that_look_like_numbers(save):
    table = read_table(save("id,rooms\n" + "007,1\n010,2\n011,3 or more\n" * 5))
    assert table.iloc[2].tolist() == ["011", "3 or more"]


def test_a_row_of_gaps_is_not_an_empty_row(save):
    assert len(read_table(save("x,y\n1,2\nNA,NA\n,\n3,4\n"))) == 3
    assert len(read_table(save("x,y\n1,\n,2\n,\n3,4\n"))) == 4


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    rows=st.lists(
        st.tuples(
            st.integers(-(10**6), 10**6).map(lambda n: n / 16),
            st.text('bc é,;"\t\n', max_size=6).map(lambda text: f"x{text}y"),
            st.sampled_from(["NA", "None", "yes"]),
        ),
        min_size=3,
        max_size=12,
    ),
    marks=st.sampled_from([",.", ";.", ";,", "\t."]),
    end=st.sampled_from(["\n", "\r\n"]),
    above=st.sampled_from(["", "A title\n\n", "# a, b; c\n"]),
)
def test_any_table_survives_any_way_of_saving(save, rows, marks, end, above):
    table = pd.DataFrame(rows, columns=["x", "note", "label"])
    text = table.to_csv(index=False, sep=marks[0], decimal=marks[1], lineterminator=end)
    pd.testing.assert_frame_equal(read_table(save(above + text)), table)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text('01a.,,;"#\t \n\n\r\0', max_size=40))
def test_any_text_gives_a_table_or_a_message(save, text):
    try:
        assert len(read_table(save("x,label\n" * (len(text) % 2) + text))) > 0
    except InputError as error:
        assert "table.csv" in str(error)


@pytest.mark.parametrize(
    "text",
    [
        ",label\n2,NA\n0,a\n1,b\n",
        '"","x"\n"3","NA"\n"1","a"\n"2","b"\n',
        "label,\nb,1\nNA,2\na,0\n",
        ",label,note\n1,b,x\n2,NA,y\n0,a,z\n",
        "Label;row\nb;1\nNA;2\na;0\n",
    ],
)
def test_labels_are_joined_by_their_index(save, text):
    assert read_labels(save(text), 3).tolist() == ["a", "b", "NA"]


@pytest.mark.parametrize("ids", [[2, 0, 1], [70, 50, 60]])
def test_labels_follow_an_index_that_the_table_has_too(save, ids):
    path = save("id,label\n{},a\n{},b\n{},c\n".format(*sorted(ids)))
    assert read_labels(path, 3, table=pd.DataFrame({"ID": ids})).tolist() == ["c", "a", "b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("label\na\nb\nc\n", "needs two columns"),
        (",label\n0,a\n1,b\n", "has 2 rows, not 3"),
        (",label\n0,a\n1,b\n1,c\n", "repeats the index 1"),
        (",label\n0,a\n1,b\n5,c\n", "no row with the index 2"),
    ],
)
def test_labels_that_cannot_be_joined_are_refused(save, text, message):
    with pytest.raises(InputError, match=message):
        read_labels(save(text), 3)


@pytest.mark.parametrize("header", ["x,note,label", '\ufeff"x",5" disk,label', 'x, "a,b",label'])
@pytest.mark.parametrize("last", ["?,7,007", '1,"two\nlines",1', "oops,a,1", "1,a,1,9", ",,"])
def test_a_file_large_enough_for_several_cores_is_read_like_any_other(save, header, last):
    def read(line_end):
        lines = [header, *[f"{k}.25,{'word ' * 60},1" for k in range(20_000)], last, ""]
        try:
            return read_table(save(line_end.join(lines))).to_csv()
        except InputError as error:
            return str(error)

    assert read("\n") == read("\r\n")
