import io

import openpyxl
import pytest

from faciesqc.formats.options import ReadOptions
from faciesqc.study.load import load_file


def workbook_bytes(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.fixture
def write(tmp_path):
    """Saves text, bytes, or a workbook given as {sheet: rows}."""

    def write(name, content):
        if isinstance(content, dict):
            content = workbook_bytes(content)
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write):
    def read(content, role=None, name="table.csv", **options):
        return load_file(write(name, content), ReadOptions(**options), role).contents

    return read
