// A live view: controls, pictures and a line of key numbers. One request is with the kernel at a
// time, and moves made meanwhile are merged, so the picture never trails behind a queue of them.

const PATIENCE = 1500, REST = 250; // milliseconds
const WAITING = "Waiting for the kernel, so this is still the earlier picture. " +
  "If the kernel was restarted, choose Run ▸ Run All Cells.";

function render({ model, el }) {
  const view = element(el, "div", { className: "course-view" });
  let wish = null, asked = 0, scale = 1, patience, rest, restIsDue = false;

  const showPositions = makeControls(view, model.get("controls"),
    (name, position) => ask({ ...wish, moved: { ...wish?.moved, [name]: position } }),
    (button) => ask({ button }));
  const row = element(view, "div", { className: "course-row" });
  const stage = model.get("shown").motion &&
    makeStage(row, { screen: view, onTime: moveCursors, onRest: restSoon });
  const plots = model.get("shown").plots && element(row, "div", { className: "course-plots" });
  const image = plots && element(plots, "img", { onload: () => URL.revokeObjectURL(image.src) });
  const line = element(view, "div", { className: "course-line", role: "status" });
  const cursors = [];

  function ask(request) {
    wish = request;
    clearTimeout(rest);
    if (asked) return;
    asked = Math.random();
    view.ariaBusy = true;
    patience = setTimeout(() => {
      line.textContent = WAITING;
      asked = 0; // in case the request was lost
      if (wish) ask(wish);
    }, PATIENCE);
    const message = { ...wish, id: asked, scale, needs_still: stage?.lacksWebGL };
    wish = null;
    model.send(message);
  }

  // When a person stops, the kernel renews the still that a saved notebook keeps.
  function restSoon(delay = REST) {
    clearTimeout(rest);
    restIsDue = true;
    rest = setTimeout(async () => {
      const snapshot = await stage?.snapshot();
      if (asked) return;
      restIsDue = false;
      model.send({ at_rest: true }, undefined, snapshot ? [snapshot] : []);
    }, delay);
  }

  function moveCursors(time) {
    model.get("shown").cursors.forEach(([left, top, width, height, first, last], i) => {
      const share = (time - first) / (last - first);
      cursors[i] ??= element(plots, "div");
      Object.assign(cursors[i].style, {
        display: share >= 0 && share <= 1 ? "" : "none",
        translate: `${100 * (left + width * share)}cqw`, top: `${100 * top}%`, height: `${100 * height}%`,
      });
    });
  }

  function show() {
    const shown = model.get("shown");
    const isAnswer = shown.answers === asked;
    if (isAnswer) {
      asked = 0;
      clearTimeout(patience);
      restSoon();
    }
    if (wish) ask(wish);
    if (!asked) showPositions(shown.positions);
    view.ariaBusy = Boolean(asked);
    line.textContent = shown.failure
      ? `⚠ These settings failed (${shown.failure.replace(/\.$/, "")}). This is the last good picture.`
      : shown.line;
    if (plots) {
      const [width, height] = shown.size;
      plots.style.cssText = `--width: ${width}px; --aspect: ${width / height}`;
      image.alt = shown.alt;
      URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(new Blob([shown.plots], { type: "image/png" }));
    }
    stage?.show(shown.motion, { refit: shown.jumped, alt: shown.alt, still: shown.still });
  }

  // On a slide or a fine screen, have the plots drawn with as many pixels as they cover.
  function sharpen() {
    const covered = image.getBoundingClientRect().width * devicePixelRatio / model.get("shown").size[0];
    const wanted = Math.min(Math.max(1, Math.ceil(4 * covered - 0.1) / 4), 4);
    if (!covered || wanted === scale) return;
    scale = wanted;
    ask({ ...wish });
  }

  view.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) restIsDue && restSoon(0); // Ctrl+S may follow
    else if (!(event.shiftKey && event.key === "Enter")) event.stopPropagation(); // not Jupyter's
  });
  const resized = new ResizeObserver(sharpen), leaving = new AbortController();
  if (plots) {
    resized.observe(plots);
    addEventListener("course-rescaled", sharpen, { signal: leaving.signal });
  }
  model.on("change:shown", show);
  show();
  if (stage?.lacksWebGL) ask({});
  return () => {
    [patience, rest].forEach(clearTimeout);
    resized.disconnect();
    leaving.abort();
    stage?.close();
  };
}

export default { render };
