// The sliders, choices and buttons of a view. They report what a person does, and nothing else:
// a value from the kernel is shown as it is, even if it lies between two of a slider's stops.

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function makeChoice(row, { label, options }, report) {
  const list = element(row, "select", { ariaLabel: label, onchange: () => report(list.selectedIndex) });
  for (const textContent of options) element(list, "option", { textContent });
  return (position) => { list.selectedIndex = position; };
}

function makeSlider(row, { label, low, high, step, log }, report) {
  const stops = log ? 100 : Math.ceil((high - low) / step - 1e-9);
  const figures = log ? Math.max(3, Math.ceil(Math.log10(200 / Math.log10(high / low)))) : 12;
  const decimals = log ? 0 : Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const valueAt = (stop) => {
    if (stop === 0 || stop === stops) return stop ? high : low;
    if (log) return Number((low * (high / low) ** (stop / stops)).toPrecision(figures));
    return Number((low + stop * step).toFixed(Math.min(decimals + 8, 100)));
  };
  const stopOf = (value) => log ? stops * Math.log(value / low) / Math.log(high / low) : (value - low) / step;
  const inWords = (value) => {
    const rounded = Number(value.toPrecision(6)), size = Math.abs(value);
    if (size && (size < 1e-4 || size >= 1e7)) return rounded.toExponential();
    return decimals < 7 && Number(value.toFixed(decimals)) === value ? value.toFixed(decimals) : `${rounded}`;
  };

  const slider = element(row, "input", { type: "range", max: stops, ariaLabel: label });
  const readout = element(row, "input", { type: "text", inputMode: "decimal", ariaLabel: `Value of ${label}` });
  let held;
  const show = (value) => {
    held = value;
    slider.value = value === high ? stops : stopOf(value);
    slider.ariaValueText = readout.value = inWords(value);
  };
  const move = (value) => { show(value); report(value); };
  slider.oninput = () => move(valueAt(Number(slider.value)));
  readout.oninput = () => readout.setCustomValidity("");
  readout.onchange = () => {
    const typed = Number(readout.value.trim().replace("−", "-") || NaN);
    if (typed >= low && typed <= high) return move(typed);
    show(held);
    readout.setCustomValidity(`Type a number from ${low} to ${high}, with a point for decimals.`);
    readout.reportValidity();
  };
  return (value) => { if (value !== held) show(value); };
}

// Returns a function that shows the kernel's positions.
function makeControls(parent, { inputs, buttons }, onMove, onButton) {
  if (!inputs.length) return () => {};
  const grid = element(parent, "div", { className: "course-inputs" });
  const showers = inputs.map((input) => {
    const row = element(grid, "div");
    element(row, "span", { textContent: input.unit ? `${input.label} (${input.unit.replaceAll(" ", "\u00a0")})` : input.label });
    return (input.options ? makeChoice : makeSlider)(row, input, (position) => onMove(input.name, position));
  });
  const row = element(parent, "div", { className: "course-buttons" });
  buttons.forEach((textContent, i) => element(row, "button", { textContent, onclick: () => onButton(i) }));
  return (positions) => inputs.forEach(({ name }, i) => showers[i](positions[name]));
}
