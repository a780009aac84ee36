"""Lesson 11: the rolling disk."""

from typing import Any

from course_utils import Wrong, exercise, judge_function, random_cases
from course_utils.checking.running import close, numbers, parts

from .shared import DISK_SIZE, cos, sin

CASES = random_cases(
    phi=(-3, 3),
    theta=(-1.2, 1.2),
    phi_dot=(-5, 5),
    theta_dot=(-3, 3),
    psi_dot=(-9, 9),
    m=(0.2, 3),
    **DISK_SIZE,
)


@exercise(
    "disk.rolling",
    "You have the velocity along e₁ and e₂. What are those two vectors, in the world's axes?",
    "They are the first two columns of Rz(φ) Ry(θ). Only their x and y parts are wanted.",
    "e₁ = (cos φ cos θ, sin φ cos θ, −sin θ), and e₂ = (−sin φ, cos φ, 0).",
)
@judge_function(CASES, names="ẋ, ẏ")
def centre_velocity(
    phi: float, theta: float, phi_dot: float, theta_dot: float, psi_dot: float, r: float
) -> Any:
    """So x and y can be found, but only by integrating along the way.

    phi_dot = 0  # ω₁ is more than ψ̇: turning the heading also adds to it.
    velocity_along_e1 = r * theta_dot
    # e₁ is not level when the disk leans. Only its level part, with cos θ, counts.
    phi = -phi  # The heading turns your velocity the wrong way, as the transpose of Rz(φ) does.
    phi = 0  # Those are still along the disk's own directions. Turn them by the heading φ.
    """
    velocity_along_e1 = r * theta_dot * cos(theta)
    velocity_along_e2 = r * (phi_dot * sin(theta) - psi_dot)
    return velocity_along_e1 * cos(phi) - velocity_along_e2 * sin(phi), velocity_along_e1 * sin(
        phi
    ) + velocity_along_e2 * cos(phi)


@exercise(
    "disk.accelerations",
    "Put in the two moments of inertia, and divide through by mr². The mass then drops out.",
    "The third equation has only φ̈ in it, and the second only θ̈. Solve those two first.",
    "Then the first equation gives ψ̈. Use the φ̈ that you have just found.",
)
@judge_function(CASES, names="φ̈, θ̈, ψ̈")
def disk_accelerations(
    theta: float, phi_dot: float, theta_dot: float, psi_dot: float, r: float, g: float
) -> Any:
    """Neither the mass, nor the heading, nor the position appears.

    _phi_ddot = 3 * _phi_ddot - 4 * theta_dot * phi_dot * sin(theta) / cos(theta);
    turning_term_of_the_spin *= 3 / 5  # These are the equations that come of putting the rolling
    # constraint into the Lagrangian. A nonholonomic constraint may be used only after
    # differentiating.
    """
    _phi_ddot = 2 * theta_dot * psi_dot / cos(theta)
    gravity_term = 4 * g / (5 * r) * sin(theta)
    centripetal_term = phi_dot**2 * sin(theta) * cos(theta)
    gyroscopic_term = -6 / 5 * phi_dot * psi_dot * cos(theta)
    heading_term_of_the_spin = _phi_ddot * sin(theta)
    turning_term_of_the_spin = 5 / 3 * phi_dot * theta_dot * cos(theta)
    return (
        _phi_ddot,
        gravity_term + centripetal_term + gyroscopic_term,
        heading_term_of_the_spin + turning_term_of_the_spin,
    )


@exercise(
    "disk.energy",
    "There are three parts: the centre's motion, the turning about the centre, and the height.",
    "Along e₁, e₂ and e₃ the inertia tensor is diagonal, so the turning gives three squares.",
    "The centre's speed squared is r²(ω₁² + ω₂²), and its height is r cos θ.",
)
@judge_function(CASES)
def disk_energy(
    theta: float, phi_dot: float, theta_dot: float, psi_dot: float, m: float, r: float, g: float
) -> Any:
    """The floor does no work, since the point that it pushes on is at rest.

    part_of_ω_along_e1 = psi_dot; part_of_ω_along_e3 = phi_dot
    # The three angles' rates are used as the parts of ω. They are not the same.
    energy_of_travel = m * (r * psi_dot) ** 2 / 2
    # The centre's speed is more than rψ̇: leaning and turning move it too.
    """
    part_of_ω_along_e1 = psi_dot - phi_dot * sin(theta)
    part_of_ω_along_e3 = phi_dot * cos(theta)
    inertia_about_the_axle = m * r**2 / 2
    inertia_about_a_diameter = m * r**2 / 4
    energy_of_travel = m * r**2 * (part_of_ω_along_e1**2 + theta_dot**2) / 2
    _tipping = inertia_about_a_diameter * (theta_dot**2 + part_of_ω_along_e3**2)
    energy_of_turning = (inertia_about_the_axle * part_of_ω_along_e1**2 + _tipping) / 2
    potential_energy = m * g * r * cos(theta)
    return energy_of_travel + energy_of_turning + potential_energy


@exercise(
    "disk.witness",
    "Compare the two in a few states of your own. What did the steady circle not put to work?",
    "In a steady circle the lean never changes.",
    "So give it a rate of leaning, along with some spin.",
)
def witness(answer: Any) -> str:
    names = ("theta", "phi_dot", "theta_dot", "psi_dot")
    motion = numbers(parts(answer, *names), "Your answer", (4,)).tolist()
    if abs(motion[0]) > 1.5:
        raise Wrong("That disk is flat on the floor, or through it. Give θ in radians, below 1.5.")
    if max(map(abs, motion)) > 1e4:
        raise Wrong("Choose modest rates.")
    formula, case = disk_accelerations.formula, dict(zip(names, motion, strict=True), r=0.1, g=9.81)
    if not close(formula(case, formula.mistakes[0].edits), formula(case), 1e-6):
        return "They part as soon as a rolling or turning disk changes its lean."
    if motion[2]:
        raise Wrong("There the two agree. With no spin or turn, the disk only topples.")
    raise Wrong("There the two agree, as in a steady circle. Which rate have you left at zero?")
