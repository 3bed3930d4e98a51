"""Taking a portrait from a file, a drop or the clipboard, and scaling it down to be stored."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from models.core.errors import MusterError

LONGEST_SIDE = 480  # pixels: an inch and a half on paper
MOST_MEGABYTES, MOST_MEGAPIXELS = 40, 60
FILE_FILTER = "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
_FORMATS = ("png", "jpeg", "webp", "gif", "bmp")
_QUALITY = 88


def portrait_from_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise MusterError(f"{path.name} is not a file")
        size = path.stat().st_size
    except OSError as error:
        raise MusterError(f"{path.name} cannot be read: {(error.strerror or str(error)).lower()}") from error
    if size > MOST_MEGABYTES * 10**6:
        raise MusterError(f"{path.name} is too large for a portrait, which can be {MOST_MEGABYTES} MB at most")
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if reader.format().toStdString() not in _FORMATS:
        raise MusterError(f"{path.name} is not a picture that can be read; use a PNG, JPEG, WebP, GIF or BMP file")
    _check_size(reader.size(), path.name)
    if (image := reader.read()).isNull():
        raise MusterError(f"{path.name} is damaged, and cannot be read as a picture")
    return _scaled_down(image)


def portrait_from(offered: QMimeData | None) -> bytes:
    """Of what was dropped or pasted. An address on the web is not followed."""
    if offered and (files := [url.toLocalFile() for url in offered.urls() if url.isLocalFile()]):
        return portrait_from_file(Path(files[0]))
    image = offered.imageData() if offered and offered.hasImage() else None
    if not isinstance(image, QImage) or image.isNull():
        raise MusterError("there is no picture in that; copy or drag a picture, or its file")
    _check_size(image.size(), "that picture")
    return _scaled_down(image)


def _check_size(size: QSize, name: str) -> None:
    if size.width() * size.height() > MOST_MEGAPIXELS * 10**6:
        measure = f"{size.width():,} × {size.height():,} pixels"
        raise MusterError(f"{name} has {measure}; a portrait can have {MOST_MEGAPIXELS} million at most")


def _scaled_down(image: QImage) -> bytes:
    """A JPEG, on white where the picture is clear, as it will be on paper."""
    if max(image.width(), image.height()) > LONGEST_SIDE:
        size = image.size().scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        image = image.scaled(size.expandedTo(QSize(1, 1)), mode=Qt.TransformationMode.SmoothTransformation)
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    stored = QBuffer()
    writer = QImageWriter(stored, b"jpeg")
    writer.setQuality(_QUALITY)
    if not writer.write(flat):
        raise MusterError(f"the portrait cannot be stored: {writer.errorString().lower()}")
    return bytes(stored.data().data())
