"""Read an explorer's picture from the JSON that it sends, as the browser would."""

import json

import numpy as np

import metricslab as ml


def view_of(explorer):
    """The widget, without the cost of drawing the PNG."""
    return explorer._open(explorer._describe()) if explorer._view is None else explorer._view


class Screen:
    def __init__(self, explorer):
        self.view = view_of(explorer)
        self._json = None

    @property
    def scene(self):
        if self._json is not self.view.scene:
            self._json, self._scene = self.view.scene, json.loads(self.view.scene)
        return self._scene

    def pick(self, value):
        if not (isinstance(value, dict) and "axes" in value):
            return value
        place = np.ravel_multi_index(self.view.frame, value["axes"], mode="clip")
        return value["values"][value["index"][place] if "index" in value else place]

    def move(self, name, position):
        """What the browser sends when a reader moves a control."""
        axis = [control["name"] for control in self.scene["controls"]].index(name)
        frame = list(self.view.frame)
        frame[axis] = position
        self.view.set_state({"frame": frame})

    def stops(self, name):
        return next(c["texts"] for c in self.scene["controls"] if c["name"] == name)

    def marks(self, kind, panel=None):
        items = (item for row in self.scene["rows"] for stack in row for item in stack)
        chosen = (item for item in items if "marks" in item and panel in (None, item["name"]))
        for mark in (mark for item in chosen for mark in item["marks"] if mark["kind"] == kind):
            now = {key: self.pick(value) for key, value in mark.items()}
            if now.get("show", True) and None not in (now.get("x", 0), now.get("y", 0)):
                yield now

    def _words(self, mark):
        return "".join(str(self.pick(span["text"])) for span in mark["spans"])

    @property
    def readout(self):
        return "".join(str(self.pick(part)) for part in self.scene["readout"])

    def text(self, panel=None):
        return " ".join(filter(None, map(self._words, self.marks("text", panel))))

    def value(self, name):
        (shown,) = (self._words(m) for m in self.marks("text") if m.get("value") == name)
        return shown

    def counts(self, panel=None):
        cells = (mark for mark in self.marks("text", panel) if mark.get("cell"))
        return ml.Counts(
            **{mark["cell"]: int(self._words(mark).replace(",", "")) for mark in cells}
        )

    def dots(self, panel):
        """The people drawn as each outcome."""
        drawn = {}
        for mark in [*self.marks("dots", panel), *self.marks("grid", panel)]:
            at = mark.get("points", range(1000))
            drawn[mark["outcome"]] = at[mark.get("start") : mark.get("stop")]
        return drawn

    @property
    def goal(self):
        return self.pick(self.scene["goal"]["met"])
