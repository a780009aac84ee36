// Plays a motion in a k3d plot, by the clock, with no word to the kernel.
// k3d runs this again for each new motion, so the player is made once and kept on the plot.
function (k3d, motion) {
  const world = k3d.getWorld();
  const host = world.targetDOMNode;

  const unpack = (text, Kind = Float32Array) => {
    if (!text) return null;
    const letters = atob(text), bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    return new Kind(bytes.buffer);
  };

  // Row `frame` of a table, where frame may lie between two rows.
  const at = (rows, width, frame) => {
    const last = rows.length / width - 1;
    const before = Math.min(Math.floor(frame), last), after = Math.min(before + 1, last);
    return Array.from({ length: width }, (_, i) =>
      rows[before * width + i] + (frame - before) * (rows[after * width + i] - rows[before * width + i]));
  };

  const element = (parent, style, html = "") => {
    const made = parent.appendChild(document.createElement("div"));
    made.style.cssText = style;
    made.innerHTML = html;
    return made;
  };

  function makePlayer() {
    host.style.height = "calc(100% - 34px)";
    const bar = element(host.parentNode,
      `position: absolute; inset: auto 0 0 0; height: 34px; display: flex; gap: 6px; padding: 0 4px;
       align-items: center; background: #f2f2f2; color: black; font: 13px sans-serif; white-space: nowrap`,
      `<button style="min-width: 52px">Play</button>
       <input type="range" aria-label="Time" step="any" style="flex: 1; min-width: 40px">
       <output style="min-width: 48px; text-align: right; font-variant-numeric: tabular-nums"></output>
       <select aria-label="Speed">${[0.1, 0.25, 0.5, 1, 2, 4].map((speed) =>
         `<option value="${speed}" ${speed === 1 ? "selected" : ""}>${speed}×</option>`).join("")}</select>
       <label><input type="checkbox" checked>Loop</label>
       <button title="Bring the whole motion back into view">Fit</button>`);
    bar.className = "course-bar";
    bar.addEventListener("keydown", (event) => event.stopPropagation()); // these keys are not Jupyter's
    const [button, scrubber, clock, speed, loop, fit] = bar.querySelectorAll("button, input, output, select");

    let scene = null, time = -Infinity, lastTick = null, request = null, inSight = true, nextId = 1;
    let swapping = Promise.resolve(), newest = null;
    const cursors = [];

    async function build(part, shapes, reach) {
      const [vertices, triangles, smooth] = shapes[part.shape] ?? [];
      const points = vertices ? unpack(vertices) : part.place;
      const table = (data) => ({ data, shape: [data.length / 3, 3] });
      const look = triangles
        ? { type: "Mesh", indices: table(Uint32Array.from(unpack(triangles, Uint16Array))),
            flat_shading: !smooth, side: "front", roughness: 0.8, metalness: 0 }
        : { type: "Line", shader: "thick", width: reach / 230 };
      // Lighting a floor would cost most of the frame. k3d's one unlit material is its wireframe.
      if (part.shape.endsWith("tiles")) look.wireframe = true;
      const id = nextId++;
      await k3d.load({ objects: [{
        id, visible: true, color: part.colour, opacity: 1, vertices: table(points), ...look,
        model_matrix: { data: Float32Array.from({ length: 16 }, (_, i) => i % 5 === 0), shape: [4, 4] },
      }] });
      const object = k3d.getObjectById(id);
      object.frustumCulled = false;
      if (look.wireframe) Object.assign(object.material, { wireframe: false, side: 0 /* front */ });
      return object;
    }

    async function swap(next) {
      if (next !== newest || k3d.disabling) return; // a later slider move has overtaken it
      const spare = new Set(scene?.parts);
      for (const part of next.parts) {
        for (const key of ["place", "turn", "end"]) part[key] = unpack(part[key]);
        const twin = [...spare].find((old) =>
          old.shape === part.shape && old.colour === part.colour && part.shape !== "trace");
        spare.delete(twin);
        if (part.shape !== "label") part.object = twin?.object ?? await build(part, next.shapes, (scene ?? next).reach);
        else {
          part.tag = twin?.tag ?? element(world.overlayDOMNode, `position: absolute; color: black;
            transform: translate(-50%, -50%); font: 15px sans-serif; text-shadow: 0 0 3px white, 0 0 3px white`);
          part.tag.textContent = part.text;
        }
      }
      next.times = unpack(next.times, Float64Array);
      scene = next;
      [scrubber.min, scrubber.max] = [scene.times[0], scene.times.at(-1)];
      for (const control of [button, scrubber, speed, loop]) control.disabled = scene.times.length < 2;
      for (const old of spare) if (old.object) old.object.visible = false;
      await show(time);
      // Only now, with the new parts drawn: a shader with no user would be compiled again.
      for (const old of spare) old.tag ? old.tag.remove() : k3d.removeObject(old.object.K3DIdentifier);
      host.dispatchEvent(new Event("course-swapped", { bubbles: true }));
    }

    function pose({ object, shape, place, turn, end, size }, frame) {
      if (shape === "trace") {
        const whole = frame === 0 && !request; // before it plays, show where it will go
        return object.geometry.setDrawRange(0, whole ? Infinity : 6 * Math.floor(frame));
      }
      object.position.fromArray(at(place, 3, frame));
      object.scale.fromArray(size);
      if (turn) return object.quaternion.fromArray(at(turn, 4, frame)).normalize();
      const along = object.position.clone().fromArray(at(end, 3, frame)).sub(object.position);
      object.scale.z = along.length();
      object.visible = object.scale.z > 1e-5 * size[0];
      object.quaternion.setFromUnitVectors(along.clone().set(0, 0, -1), along.normalize());
    }

    function moveCursors() {
      const plots = host.closest(".course-player")?.querySelector(".course-plots");
      if (plots) scene.cursors.forEach(([left, top, width, height, first, last], i) => {
        plots.style.position = "relative";
        cursors[i] ??= element(plots, "position: absolute; width: 1px; background: #555");
        Object.assign(cursors[i].style, {
          left: `${100 * (left + (width * (time - first)) / (last - first))}%`,
          top: `${100 * top}%`, height: `${100 * height}%` });
      });
    }

    function show(when) {
      const { times, parts } = scene;
      time = Math.min(Math.max(when, times[0]), times.at(-1));
      const after = times.findIndex((t) => t > time);
      scene.frame = after < 0 ? times.length - 1
        : after - (times[after] - time) / (times[after] - times[after - 1]);
      for (const part of parts) if (part.object) pose(part, scene.frame);
      scrubber.value = time;
      clock.value = `${time.toFixed(2)} s`;
      moveCursors();
      return k3d.render(true);
    }

    function tick(now) {
      if (k3d.disabling) return;
      request = requestAnimationFrame(tick);
      const [first, last] = [scene.times[0], scene.times.at(-1)];
      let next = time + (speed.value * (now - (lastTick ?? now))) / 1000;
      lastTick = now;
      if (next > last && loop.checked && last > first) next = first + ((next - first) % (last - first));
      else if (next > last) pause();
      if (inSight) show(next);
      else time = Math.min(next, last);
    }

    function pause() {
      cancelAnimationFrame(request);
      request = lastTick = null;
      button.textContent = "Play";
    }

    button.onclick = () => {
      if (request) return pause();
      if (time >= scene.times.at(-1)) time = scene.times[0];
      button.textContent = "Pause";
      request = requestAnimationFrame(tick);
    };
    scrubber.oninput = () => show(Number(scrubber.value));
    fit.onclick = () => { k3d.setCamera(scene.camera); show(time); };
    new IntersectionObserver((seen) => { inSight = seen.at(-1).isIntersecting; }).observe(host);

    // This also runs when the mouse turns the camera. k3d cannot see how we have moved its
    // objects, so the clipping distances that it chose would be wrong.
    k3d.on(k3d.events.BEFORE_RENDER, () => {
      if (!scene) return;
      const { camera, controls } = world, distance = camera.position.distanceTo(controls.target);
      [camera.near, camera.far] = [distance / 20, distance + 10 * scene.reach];
      camera.updateProjectionMatrix();
      for (const { tag, place } of scene.parts.filter((part) => part.tag)) {
        const spot = camera.position.clone().fromArray(at(place, 3, scene.frame ?? 0)).project(camera);
        Object.assign(tag.style, { left: `${50 + 50 * spot.x}%`, top: `${50 - 50 * spot.y}%` });
      }
    });
    k3d.resizeHelper();
    host.k3d = k3d; // for the browser tests

    return (next) => {
      newest = next;
      swapping = swapping.then(() => swap(next)).catch(console.error);
    };
  }

  (k3d.coursePlayer ??= makePlayer())(motion);
}
