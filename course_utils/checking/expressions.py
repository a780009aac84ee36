"""Judging SymPy expressions, by their values at random points and never by ``simplify``."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import sympy as sp
from sympy.core.function import AppliedUndef

from .code import spelling
from .feedback import Wrong, listed
from .formula import Case
from .functions import FunctionJudge
from .running import numbers


def _name_of(atom: sp.Basic) -> str:
    if isinstance(atom, sp.Derivative):
        return f"{_name_of(atom.expr)}_{'d' * atom.derivative_count}ot"
    return str(getattr(atom, "name", atom))


def _letters_in(expression: Any) -> set:
    """Its symbols, functions of time and derivatives, but not those inside them."""
    derivatives = expression.atoms(sp.Derivative)
    rest = expression.xreplace({atom: sp.Dummy() for atom in derivatives})
    functions = rest.atoms(AppliedUndef)
    rest = rest.xreplace({atom: sp.Dummy() for atom in functions})
    return derivatives | functions | {symbol for symbol in rest.free_symbols if not symbol.is_Dummy}


class ExpressionJudge(FunctionJudge):
    def __init__(
        self,
        right: Callable,
        cases: Sequence[Case],
        names: str,
        moving: Iterable[str],
        zero_for: str | None,
    ) -> None:
        super().__init__(right, cases, names, self._per_unit if zero_for else None)
        self._zero_for, time = zero_for, sp.Symbol("t")
        self.symbols: dict[str, sp.Expr] = {}
        for name in self.formula.arguments:
            base, dots = re.fullmatch(r"(.+?)(?:_(d+)ot)?", name).groups("")  # type: ignore[union-attr]
            moves = base in moving
            self.symbols[name] = (
                sp.Function(base)(time).diff((time, len(dots))) if moves else sp.Symbol(name)
            )

    def _per_unit(self, function: Callable, case: Case) -> np.ndarray:
        """Any multiple of an equation is as good. So scale it to the right one's coefficient."""
        name = str(self._zero_for)
        raised = {**case, name: case[name] + 1}
        coefficient = np.subtract(self.right(**raised), self.right(**case))
        return function(case) * coefficient / (function(raised) - function(case))

    def stand_in(self) -> Any:
        found = self.right(**self.symbols)
        return sp.Matrix(found) if isinstance(found, tuple | list | np.ndarray) else found

    def tidied(self, answer: Any) -> Any:
        """One expression or matrix, in the lesson's own symbols, whichever the student made."""
        expression = self._expression(answer)
        spellings = {spelling(name): symbol for name, symbol in self.symbols.items()}
        own = {atom: spellings.get(spelling(_name_of(atom))) for atom in _letters_in(expression)}
        if strangers := sorted(f"`{_name_of(atom)}`" for atom in own if own[atom] is None):
            raise Wrong(
                f"Your answer has {listed(strangers)} in it. It should be made of "
                f"{listed(f'`{name}`' for name in self.symbols)} alone."
            )
        return expression.xreplace(own)

    def _expression(self, answer: Any) -> Any:
        if isinstance(answer, sp.Equality):
            if self._zero_for:
                return (answer.lhs - answer.rhs).doit()
            raise Wrong("Give the expression alone, and not an equation.")
        if answer is True or answer is False:
            raise Wrong(
                "`==` only asks whether two things look alike. For an equation, use "
                "`sp.Eq(left, right)`."
            )
        try:
            if isinstance(answer, list | tuple | np.ndarray | sp.MatrixBase):
                matrix = sp.Matrix(answer).doit()
                matrix = matrix.T if matrix.rows == 1 else matrix
                return matrix[0] if len(matrix) == 1 else matrix
            expression = sp.sympify(answer, strict=True)
            if isinstance(expression, sp.Expr):
                return expression.doit()
        except (sp.SympifyError, TypeError, ValueError, AttributeError):
            pass
        raise Wrong(f"Give a SymPy expression, or a matrix of them. This is `{answer!r:.60}`.")

    def __call__(self, answer: Any) -> str:
        plain = {symbol: sp.Dummy(real=True) for symbol in self.symbols.values()}
        expression = self.tidied(answer)
        if self._zero_for and not expression.has(self.symbols[self._zero_for]):
            raise Wrong(f"This equation should have `{self._zero_for}` in it, and yours has not.")
        function = sp.lambdify(
            list(plain.values()), expression.xreplace(plain), cse=True, docstring_limit=0
        )

        def ask(case: Case) -> np.ndarray:
            try:
                return numbers(function(*map(np.float64, case.values())), "Your expression")
            except (NameError, TypeError) as error:
                raise Wrong(f"I cannot put numbers into your expression: `{error}`.") from None

        self.compare(ask)
        return self.praise


def judge_expression(
    cases: Sequence[Case],
    *,
    names: str = "",
    moving: str = "",
    zero_for: str | None = None,
) -> Callable[[Callable], ExpressionJudge]:
    """As ``judge_function``, for an answer that is a SymPy expression or matrix, in any form.

    The right function's arguments name the symbols, and are single numbers. ``theta_dot`` and
    ``theta_ddot`` stand for the derivatives of ``theta``. ``m1`` and ``m_1`` are the same symbol.

    Parameters
    ----------
    moving : the symbols that are functions of time, such as "x theta", in what ``use`` returns.
    zero_for : makes the answer an equation, ``sp.Eq`` or an expression that equals zero. It names
        a symbol in which that is linear, such as "theta_ddot". Any multiple then passes.

    Examples
    --------
    >>> from course_utils import check, exercise, random_cases
    >>> @exercise("example.height", "Draw it.", "Drop a vertical.", "Use the cosine.")
    ... @judge_expression(random_cases(L=(1, 2), theta=(-3, 3)))
    ... def height(L, theta):
    ...     return L * (1 - np.cos(theta))
    >>> L, theta = sp.symbols("L theta")
    >>> check("example.height", 2 * L * sp.sin(theta / 2) ** 2).passed
    True
    """
    return lambda right: ExpressionJudge(
        right, cases, names, moving=moving.split(), zero_for=zero_for
    )
