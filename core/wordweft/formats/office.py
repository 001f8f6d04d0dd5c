"""What Word documents and Excel workbooks share: a ZIP archive of XML, which may be damaged."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from wordweft import limits
from wordweft.errors import WordweftError
from wordweft.formats.text import InputFile


@contextmanager
def opened(file: InputFile, kind: str, simpler: str) -> Iterator[zipfile.ZipFile]:
    """The archive, unless it is too large. `simpler` is a format to save it in instead."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that are not read
            archive = zipfile.ZipFile(io.BytesIO(file.data))
            # zipfile gives no more of a part than the size that it declares.
            check_size(file, sum(part.file_size for part in archive.infolist()), simpler)
            yield archive
    except (WordweftError, MemoryError):
        raise
    except Exception:  # the libraries let the errors of every layer below them through
        raise WordweftError(
            f"{file.path} can't be read as {kind}; save it again, or save it as {simpler}."
        ) from None


def check_size(file: InputFile, size: int, simpler: str) -> None:
    if size > limits.MOST_UNPACKED:
        raise WordweftError(
            f"{file.path} unpacks to over {limits.MOST_UNPACKED // 10**6} MB; save it as {simpler}."
        )
