// Play for three seconds of real time. Count the frames drawn, and see how well it kept time.
async (view) => {
  const [button, scrubber] = view.querySelectorAll(".course-bar button, .course-bar input");
  let frames = 0, played = 0, last = 0;
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  view.addEventListener("course-drawn", () => {
    frames++;
    played += scrubber.value - last + (Number(scrubber.value) < last ? Number(scrubber.max) : 0);
    last = Number(scrubber.value);
  });
  button.click();
  await pause(500);
  [frames, played] = [0, 0];
  const began = performance.now();
  await pause(3000);
  const seconds = (performance.now() - began) / 1000;
  const result = { rate: frames / seconds, pace: played / seconds };
  button.click();
  return result;
}
