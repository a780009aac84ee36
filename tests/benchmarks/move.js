// Drag each slider of a view in steps, timing each step until all of its pictures are painted.
async (view) => {
  const frame = () => new Promise(requestAnimationFrame);
  const event = (name) => new Promise((done) => view.addEventListener(name, done, { once: true, capture: true }));
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const isPlayer = view.querySelector(".course-bar");
  const hasPlots = !isPlayer || view.querySelector(".course-plots");

  const move = async (slider, value) => {
    const before = slider.get();
    const began = performance.now();
    const arrived = Promise.all([hasPlots && event("load"), isPlayer && event("course-swapped")]);
    slider.set(value);
    if (slider.get() === before) return null;
    if (!(await Promise.race([arrived, pause(4000)]))) return "unchanged";
    await frame();
    await pause(0); // runs once that frame is on the screen
    const took = performance.now() - began;
    await pause(60 + 17 * Math.random());
    return took;
  };
  const moves = [], ends = [];
  const sliders = [...view.querySelectorAll(".noUi-target")].map((element) => element.noUiSlider);
  const steps = Math.max(3, Math.ceil(8 / sliders.length));
  for (const slider of sliders) {
    const { min, max } = slider.options.range;
    const start = Number(slider.get());
    const step = (start - min < max - start ? 1 : -1) * Math.max((max - min) / 25, slider.options.step);
    for (let i = 1; i <= 2 * steps; i++)
      moves.push(await move(slider, start + step * Math.min(i, 2 * steps - i)));
    for (const end of [min, max]) ends.push(await move(slider, end));
    await move(slider, start);
  }
  const timed = (times) => times.filter((time) => typeof time === "number");
  return { moves: timed(moves), ends: timed(ends), unchanged: [...moves, ...ends].filter((t) => t === "unchanged").length };
}
