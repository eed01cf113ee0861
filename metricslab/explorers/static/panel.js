// One panel: its marks, its width, and the pointer and focus within it.

// Squeezed further than this, text would collide, so the whole panel shrinks instead.
const leastWidth = (panel) => (panel.rigid ? panel.width : Math.min(0.88 * panel.width, 540));
const MOST_STRETCH = 1.8; // just enough for a half-width panel that has wrapped
const FINGER = 28; // how far from a handle a finger may land

function hasMovedSideways(from, to) {
  const across = Math.abs(to.clientX - from.clientX);
  return across > FINGER / 4 && across > Math.abs(to.clientY - from.clientY);
}

function createPanel(parent, explorer) {
  const element = svg("svg", parent);
  let panel, room, width;
  let marks = [];

  function X(x) {
    const { gutter } = panel;
    const stretch = (width - gutter) / (panel.width - gutter);
    return x <= gutter ? x : Math.round(10 * (gutter + (x - gutter) * stretch)) / 10;
  }

  function draw(chosen) {
    const frame = explorer.frame();
    for (const { node, mark } of chosen) drawMark(node, inFrame(mark, frame), X);
  }

  function fit(available = room) {
    room = available || panel.width;
    const view = panel.rigid ? panel.width : Math.max(room, leastWidth(panel));
    width = Math.min(view, MOST_STRETCH * panel.width);
    assign(element, { viewBox: `0 0 ${view} ${panel.height}`, height: panel.height });
    draw(marks);
  }

  function nearest(event, drags) {
    const toPanel = element.getScreenCTM().inverse();
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPanel);
    const axes = drags.controls.map(explorer.axisOf);
    let best = { distance: Infinity, frame: explorer.frame() };
    for (const frame of framesAlong(explorer.frame(), axes, explorer.controls)) {
      const { x, y } = inFrame(drags, frame);
      const distance = Math.hypot(X(x) - pointer.x, y - pointer.y);
      if (distance < best.distance) best = { distance, frame };
    }
    return best;
  }

  // Whether a finger is on the point, the line or the handle that this spot moves.
  function isOnHandle(touch, { drags, cursor }) {
    if (cursor === "grab") return true;
    if (cursor !== "crosshair" && cursor !== "move") return false;
    const { distance, frame } = nearest(touch, drags);
    const [now, there] = [explorer.frame(), frame].map((at) => inFrame(drags, at));
    const away = Math.hypot(now.x - there.x, now.y - there.y);
    return away + (cursor === "move" ? 0 : distance) < FINGER;
  }

  // A mouse drags from the press. A finger may be about to scroll, so it drags only from a handle
  // or once it has moved sideways; otherwise it has to lift, as a tap, to move anything.
  function listen(node, spot) {
    const { lights, drags } = spot;
    node.onpointerenter = node.onfocus = lights && (() => explorer.light(lights));
    node.onpointerleave = node.onblur = lights && (() => explorer.light(null));
    if (!drags) return;
    const follow = (event) => explorer.goTo(nearest(event, drags).frame);
    let press;
    node.onpointerdown = (event) => {
      if (event.button !== 0) return;
      const isMouse = event.pointerType === "mouse";
      press = { start: event, isDrag: isMouse || isOnHandle(event, spot) };
      node.holdsFinger = press.isDrag;
      node.setPointerCapture(event.pointerId);
      if (isMouse) follow(event);
    };
    node.onpointermove = (event) => {
      if (!press || !node.hasPointerCapture(event.pointerId)) return;
      press.isDrag ||= hasMovedSideways(press.start, event);
      if (press.isDrag) follow(event);
    };
    node.onpointerup = (event) => press && !press.isDrag && follow(event);
    node.onlostpointercapture = () => (press = null);
    // Hand the keyboard to the control being dragged, so that arrow keys carry on from here.
    node.onmousedown = (event) => {
      event.preventDefault();
      explorer.focus(drags.controls[0]);
    };
  }

  // Browsers ignore `touch-action` on the parts of an SVG, so a handle stops the scrolling here.
  const holdFinger = (event) => event.target.holdsFinger && event.preventDefault();
  element.addEventListener("touchstart", holdFinger, { passive: false });

  // New frames reuse the elements that are there, so that only what differs is redrawn.
  function load(description) {
    panel = description;
    assign(element, { role: "group", "aria-label": panel.name, "data-panel": panel.name });
    const changed = marks.findIndex(({ mark }, i) => mark.kind !== panel.marks[i]?.kind);
    if (changed >= 0) marks.splice(changed).forEach(({ node }) => node.remove());
    marks = panel.marks.map((mark, i) => {
      const node = marks[i]?.node ?? svg(TAGS[mark.kind] ?? "path", element);
      if (mark.kind === "spot") listen(node, mark);
      return { node, mark, varies: varies(mark) };
    });
    fit();
  }

  return { element, load, fit, update: () => draw(marks.filter((entry) => entry.varies)) };
}
