"""Pictures made small enough to keep in a campaign."""

from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from models.core import limits
from models.core.blob import Blob
from models.core.errors import MusterError

LONGEST_SIDE = 1600  # pixels: the width of a page at 200 to the inch
_LARGEST_PNG = 400_000  # bytes; past this a picture is a painting or a photograph, and JPEG suits it


def read_picture(path: Path) -> Blob:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise MusterError(f"{path.name} is larger than the limit of {limits.FILE_BYTES >> 20} MB")
    except OSError as error:
        raise MusterError(f"{path.name} cannot be read: {(error.strerror or str(error)).lower()}") from error
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    if (image := reader.read()).isNull():
        raise MusterError(f"{path.name} is not a picture that Muster can read; PNG and JPEG are")
    return picture_blob(image)


def picture_blob(image: QImage) -> Blob:
    if image.isNull():
        raise MusterError("that picture is empty")
    if (longest := max(image.width(), image.height())) > LONGEST_SIDE:
        across, down = (max(1, side * LONGEST_SIDE // longest) for side in (image.width(), image.height()))
        image = image.scaled(across, down, mode=Qt.TransformationMode.SmoothTransformation)
    data = _encoded(image, b"png")
    if len(data) > _LARGEST_PNG and not image.hasAlphaChannel():
        data = _encoded(image, b"jpeg", 85) or data
    return Blob.of(data, "picture")


def _encoded(image: QImage, form: bytes, quality: int = -1) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, form)
    writer.setQuality(quality)
    writer.write(image)
    return bytes(buffer.data().data())
