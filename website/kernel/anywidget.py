"""As much of anywidget as the package uses. The page carries a view's state, so it has no comm."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import traitlets


class AnyWidget(traitlets.HasTraits):
    comm = None

    def on_msg(self, callback: Callable[..., None]) -> None: ...

    def hold_sync(self) -> AbstractContextManager[None]:
        return nullcontext()

    def close(self) -> None: ...
