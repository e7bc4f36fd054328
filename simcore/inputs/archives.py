"""What xlsx and .ods workbooks share: each is a zip archive of XML files."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lxml import etree

from simcore.errors import InputError


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that openpyxl would not save
            yield
    except InputError:
        raise
    except Exception as error:  # damage surfaces as nearly any error of zipfile, zlib, XML or the readers
        raise InputError(
            f"{path} is damaged, or is not an xlsx or .ods workbook. Save it again as .xlsx or CSV."
        ) from error


def parsed(archive: zipfile.ZipFile, part: str) -> Any:
    """Unlike ElementTree, lxml keeps the prefixes of namespaces, which Excel refers to by name."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(part), parser)


def serialized(root: Any) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)


def repacked(archive: zipfile.ZipFile, parts: Mapping[str, bytes | None]) -> bytes:
    """With these parts replaced, or removed if None, and the rest as they were."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as copy:
        for entry in archive.infolist():
            content = parts[entry.filename] if entry.filename in parts else archive.read(entry)
            if content is not None:
                copy.writestr(zipfile.ZipInfo(entry.filename, entry.date_time), content, entry.compress_type)
    return output.getvalue()


def refuse_array(label: str, address: str) -> InputError:
    return InputError(
        f"{label}, cell {address}: an array formula fills it and other cells too, so it can't be "
        "changed alone. Paste that column as values."
    )
