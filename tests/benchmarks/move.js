// Drag each slider of a view in steps, timing each step until its picture has been painted.
async (view) => {
  const frame = () => new Promise(requestAnimationFrame);
  const picture = view.querySelector("img.widget-image");
  const move = async (slider, value) => {
    const before = slider.get();
    const began = performance.now();
    const loaded = new Promise((done) => {
      picture.addEventListener("load", () => done(true), { once: true });
      setTimeout(() => done(false), 3000); // this move did not change the picture
    });
    slider.set(value);
    if (slider.get() === before || !(await loaded)) return null;
    await frame();
    await new Promise((done) => setTimeout(done)); // runs once that frame is on the screen
    const took = performance.now() - began;
    await new Promise((done) => setTimeout(done, 40 + 17 * Math.random()));
    return took;
  };
  const moves = [], ends = [];
  const sliders = [...view.querySelectorAll(".noUi-target")].map((element) => element.noUiSlider);
  const steps = Math.max(4, Math.ceil(10 / sliders.length));
  for (const slider of sliders) {
    const { min, max } = slider.options.range;
    const start = Number(slider.get());
    const step = ((start - min < max - start ? 1 : -1) * (max - min)) / 25;
    for (let i = 1; i <= 2 * steps; i++)
      moves.push(await move(slider, start + step * Math.min(i, 2 * steps - i)));
    for (const end of [min, max]) ends.push(await move(slider, end));
    await move(slider, start);
  }
  return { moves: moves.filter(Boolean), ends: ends.filter(Boolean) };
}
