"""Sliders, choices and presets. The values are kept here, exactly; the page only shows them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any


@dataclass(frozen=True)
class Slider:
    """A slider from ``low`` to ``high`` that starts at ``value``.

    ``label`` and ``unit`` are shown beside it. ``log=True`` spaces it by ratios. With a whole
    ``step`` and whole ends, its values are integers.

    Examples
    --------
    >>> stiffness = Slider("k", 1, 100, value=20, unit="N/m")
    """

    label: str
    low: float
    high: float
    value: float | None = None
    _: KW_ONLY
    unit: str = ""
    step: float | None = None
    log: bool = False

    def __post_init__(self) -> None:
        if not -math.inf < self.low < self.high < math.inf:
            raise ValueError(f"Slider {self.label}: low must be below high, and both finite.")
        if self.log and (self.low <= 0 or self.step):
            raise ValueError(f"Slider {self.label}: log=True needs a positive low, and no step.")
        if self.step is not None and not self.step > 0:
            raise ValueError(f"Slider {self.label}: step must be positive.")
        if self.value is not None and not self.low <= self.value <= self.high:
            raise ValueError(f"Slider {self.label}: value must lie between low and high.")


class Range:
    """A slider at work."""

    def __init__(self, slider: Slider) -> None:
        low, high, step = slider.low, slider.high, slider.step
        self._kind = int if all(isinstance(n, int) for n in (low, high, step)) else float
        self.label, self.unit, self.ends = slider.label, slider.unit, [low, high]
        middle = math.sqrt(low * high) if slider.log else (low + high) / 2
        self.start = self._kind(middle if slider.value is None else slider.value)
        step = step or 10.0 ** math.floor(math.log10((high - low) / 40))
        self.for_page = {"low": float(low), "high": float(high), "step": float(step)}
        self.for_page["log"] = slider.log

    def allows(self, value: Any) -> bool:
        low, high = self.ends
        return low <= value <= high or math.isclose(value, low) or math.isclose(value, high)

    def value_at(self, position: float) -> float:
        return self._kind(position)

    position_of = value_at

    def words_for(self, value: float) -> str:
        return f"{value:.6g} {self.unit}".strip()


class Choice:
    """A list of values, or of (label, value) pairs. The page knows each by its place."""

    def __init__(self, name: str, options: Sequence) -> None:
        paired = all(isinstance(o, list | tuple) and len(o) == 2 for o in options)
        self.label, self.unit = name.replace("_", " "), ""
        self.ends = [option[1] if paired else option for option in options]
        self.start = self.ends[0]
        self.for_page = {"options": [str(option[0] if paired else option) for option in options]}

    def allows(self, value: Any) -> bool:
        return value in self.ends

    def value_at(self, position: int) -> Any:
        return self.ends[position]

    def position_of(self, value: Any) -> int:
        return self.ends.index(value)

    def words_for(self, value: Any) -> str:
        return self.for_page["options"][self.position_of(value)]


def _control(name: str, given: Any) -> Range | Choice:
    if isinstance(given, tuple) and len(given) in (2, 3, 4) and not isinstance(given[0], str):
        raise TypeError(f"{name} must be a Slider: write Slider({name!r}, {given[0]}, {given[1]}).")
    if isinstance(given, Slider):
        return Range(given)
    if isinstance(given, list | tuple) and given:
        return Choice(name, given)
    raise TypeError(f"{name} must be a Slider or a list of choices, not {given!r}.")


class Controls:
    def __init__(self, sliders: Mapping[str, Any], presets: Mapping[str, Mapping] | None) -> None:
        self.inputs = {name: _control(name, given) for name, given in sliders.items()}
        self.defaults = {name: control.start for name, control in self.inputs.items()}
        self.values = dict(self.defaults)
        self.presets = {n: self.defaults | self.valid(p) for n, p in (presets or {}).items()}
        self.buttons = [*self.presets.items(), ("Reset", self.defaults)] if self.inputs else []

    def valid(self, values: Mapping[str, Any]) -> dict[str, Any]:
        for name, value in values.items():
            if name not in self.inputs:
                raise ValueError(f"There is no slider {name!r}, only {', '.join(self.inputs)}.")
            if not self.inputs[name].allows(value):
                ends = self.inputs[name].ends
                raise ValueError(f"{name} = {value!r} is outside what its control allows, {ends}.")
        return self.values_at(self.positions_of(values))

    def positions_of(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: self.inputs[name].position_of(value) for name, value in values.items()}

    def values_at(self, positions: Mapping[str, Any]) -> dict[str, Any]:
        return {name: self.inputs[name].value_at(place) for name, place in positions.items()}

    def in_words(self) -> str:
        return ", ".join(
            f"{control.label} = {control.words_for(self.values[name])}"
            for name, control in self.inputs.items()
        )

    def for_page(self) -> dict[str, list]:
        inputs = [
            {"name": name, "label": control.label, "unit": control.unit, **control.for_page}
            for name, control in self.inputs.items()
        ]
        return {"inputs": inputs, "buttons": [str(name) for name, _ in self.buttons]}
