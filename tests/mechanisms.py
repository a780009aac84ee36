"""The course's systems, from their geometry alone."""

import numpy as np
from scipy.spatial.transform import Rotation

from course_utils import Body, Mechanism


def chain_of(links):
    def rotation(q, i):
        turn = Rotation.from_rotvec(q[i] * links[i].axis).as_matrix()
        return rotation(q, i - 1) @ turn if i else turn

    def centre(q, i):
        return sum(rotation(q, j) @ links[j].tip for j in range(i)) + rotation(q, i) @ links[i].com

    return Mechanism(
        [
            Body(
                link.mass, lambda q, i=i: centre(q, i), link.inertia, lambda q, i=i: rotation(q, i)
            )
            for i, link in enumerate(links)
        ]
    )


def disk_of(m, r, ratio=0.5):
    """The coordinates are φ, θ, ψ, x, y."""

    def slip(q, u):
        axle, level, up = Rotation.from_euler("ZY", q[:2]).as_matrix().T
        omega = u[0] * np.eye(3)[2] + u[1] * level + u[2] * axle
        return [u[3], u[4], -r * np.sin(q[1]) * u[1]] - np.cross(omega, r * up)

    disk = Body(
        m,
        lambda q: [q[3], q[4], r * np.cos(q[1])],
        ratio * m * r**2 * np.diag([1, 0.5, 0.5]),
        lambda q: Rotation.from_euler("ZYX", q[:3]).as_matrix(),
    )
    return Mechanism([disk], no_slip=slip)


def rolling_state(disk, q, rates):
    return [*q, *rates, *-disk.no_slip(np.array(q), np.array([*rates, 0, 0]))[:2]]
