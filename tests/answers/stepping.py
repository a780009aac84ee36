from . import Case, solution

symplectic = solution("03 symplectic", "symplectic_step")
rule = solution("03 q3-rule", "next_position")
start = solution("03 q3-start", "second_position")
loop = solution("03 q3-rule q3-start q4-loop", "central_path")
strides = solution("03 strides", "mended_path")

CASES = {
    "stepping.symplectic": Case(
        [symplectic(), lambda a, p, v, dt: (p + v * dt, v + a(p + v * dt) * dt)],
        [
            (symplectic("p + v_new", "p + v"), "still forward Euler"),
            (symplectic("p_new, v_new", "v_new, p_new"), "position first"),
        ],
    ),
    "stepping.recurrence": Case(
        [rule(), lambda before, now, a, dt: now + (now - before) + a * dt * dt],
        [
            (rule("dt**2", "dt**2 / 2"), "half what"),
            (rule("- before", "+ before"), "wrong sign"),
        ],
    ),
    "stepping.start": Case(
        [start(), lambda p, v, a, dt: p + dt * (v + a * dt / 2)],
        [(start(" + a0 * dt**2 / 2", ""), "first-order start"), (start(" / 2", ""), "½")],
    ),
    "stepping.loop": Case(
        [loop(), strides(), loop("return path", "return path.tolist()")],
        [
            (loop(" + a0 * dt**2 / 2", ""), "first-order start"),
            (loop("acceleration(path[n])", "acceleration(path[n - 1])"), "too early"),
            (loop("acceleration(path[n])", "acceleration(p0)"), "computed once"),
            (loop("(1, steps)", "(1, steps - 1)"), "one step early"),
            (loop("(1, steps)", "(1, steps + 1)"), "IndexError"),
            (loop("return path", "return path[1:]"), "counting the start"),
            (loop("return path", "return path.T"), "a row for each time"),
        ],
    ),
    "stepping.strides": Case(
        [strides(), loop()],
        [
            (strides(" + acceleration(p0) * dt**2 / 2", ""), "first-order start"),
            (strides(" / 2", ""), "½"),
        ],
    ),
}
