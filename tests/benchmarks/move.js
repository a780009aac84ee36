// Time the next key, from its press until all of the view's pictures are painted.
// view.painted gives null if no picture comes, as when a slider is already at its end.
(view) => {
  const event = (name) => new Promise((done) => view.addEventListener(name, done, { once: true, capture: true }));
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const isPlayer = view.querySelector(".course-bar");
  const hasPlots = !isPlayer || view.querySelector(".course-plots");

  view.painted = (async () => {
    const began = (await event("keydown")).timeStamp;
    const arrived = Promise.all([hasPlots && event("load"), isPlayer && event("course-drawn")]);
    if (!(await Promise.race([arrived, pause(3000)]))) return null;
    await new Promise(requestAnimationFrame);
    await pause(0); // runs once that frame is on the screen
    const took = performance.now() - began;
    await pause(60 + 17 * Math.random());
    return took;
  })();
}
