"""The depths in view."""

from PySide6.QtCore import QObject, Signal

_FINEST = 1e-4  # of a depth unit per pixel
_MARGIN = 0.02  # of the view, left round an interval that is fitted into it


class DepthRange(QObject):
    """Depths are those of the leading well. Wells beside it are hung from them."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.extent = 0.0, 1.0
        self.top, self.per_pixel, self.height = 0.0, 1.0, 1
        self._fitted: tuple[float, float] | None = None

    @property
    def span(self) -> float:
        return self.per_pixel * self.height

    @property
    def base(self) -> float:
        return self.top + self.span

    @property
    def middle(self) -> float:
        return self.top + self.span / 2

    def depth_at(self, y: float) -> float:
        return self.top + y * self.per_pixel

    def limit(self, top: float, base: float) -> None:
        self.extent = top, base
        self._place(self.top, self.per_pixel)

    def resize(self, height: int) -> None:
        """What was fitted stays fitted; otherwise the scale is kept."""
        self.height = max(height, 1)
        if self._fitted:
            self.fit(*self._fitted)
        else:
            self._place(self.top, self.per_pixel)

    def fit(self, top: float, base: float) -> None:
        per_pixel = max((base - top) * (1 + 2 * _MARGIN) / self.height, _FINEST)
        self._fitted = top, base
        self._place((top + base - per_pixel * self.height) / 2, per_pixel)

    def scroll(self, pixels: float) -> None:
        self.centre(self.middle + pixels * self.per_pixel)

    def centre(self, depth: float, per_pixel: float | None = None) -> None:
        per_pixel = per_pixel or self.per_pixel
        self._fitted = None
        self._place(depth - per_pixel * self.height / 2, per_pixel)

    def zoom(self, factor: float, y: float | None = None) -> None:
        """Magnify, keeping the depth at `y` where it is."""
        y = self.height / 2 if y is None else y
        whole = (self.extent[1] - self.extent[0]) * (1 + 2 * _MARGIN) / self.height
        per_pixel = max(min(self.per_pixel / factor, max(whole, self.per_pixel)), _FINEST)
        self._fitted = None
        self._place(self.depth_at(y) - y * per_pixel, per_pixel)

    def _place(self, top: float, per_pixel: float) -> None:
        span = per_pixel * self.height
        margin = span * _MARGIN / (1 + 2 * _MARGIN)
        first, last = sorted((self.extent[0] - margin, self.extent[1] + margin - span))
        self.top, self.per_pixel = min(max(top, first), last), per_pixel
        self.changed.emit()
