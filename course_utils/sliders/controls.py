"""Sliders, choices, presets and a reset button."""

import math
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

import ipywidgets as widgets

# On a slide, JupyterLab's "collapse output" strip would lie over the leftmost buttons.
STYLE = "<style>.jp-Deck .jp-OutputArea-promptOverlay { display: none !important }</style>"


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


def _slider_widget(slider: Slider) -> widgets.Widget:
    low, high, step = slider.low, slider.high, slider.step
    label = f"{slider.label} ({slider.unit})" if slider.unit else slider.label
    if slider.log:
        value = math.sqrt(low * high) if slider.value is None else slider.value
        low, high = math.log10(low), math.log10(high)
        kind, step = widgets.FloatLogSlider, (high - low) / 100
    else:
        value = (low + high) / 2 if slider.value is None else slider.value
        whole = all(isinstance(number, int) for number in (low, high, step))
        kind = widgets.IntSlider if whole else widgets.FloatSlider
        step = step or 10 ** math.floor(math.log10((high - low) / 40))
    decimals = len(f"{step:f}".rstrip("0").split(".")[1])
    readout = ".3r" if slider.log else f".{decimals}f"
    return kind(
        value=value, min=low, max=high, step=step, description=label, readout_format=readout
    )


def _widget(name: str, given: Any) -> widgets.Widget:
    if isinstance(given, tuple) and len(given) in (2, 3, 4) and not isinstance(given[0], str):
        raise TypeError(f"{name} must be a Slider: write Slider({name!r}, {given[0]}, {given[1]}).")
    if isinstance(given, Slider):
        widget = _slider_widget(given)
    elif isinstance(given, list | tuple) and given:
        widget = widgets.Dropdown(options=list(given), description=name.replace("_", " "))
    else:
        raise TypeError(f"{name} must be a Slider or a list of choices, not {given!r}.")
    widget.style.description_width = "125px"
    widget.layout.width = "390px"
    return widget


class Controls:
    """Calls ``on_change(jumped)`` once for each slider move, and once for each preset."""

    def __init__(
        self,
        sliders: Mapping[str, Any],
        presets: Mapping[str, Mapping[str, Any]] | None,
        on_change: Callable[[bool], None],
    ) -> None:
        self.inputs = {name: _widget(name, given) for name, given in sliders.items()}
        self.defaults = self.values
        self.presets = {name: self.defaults | dict(p) for name, p in (presets or {}).items()}
        for preset in self.presets.values():
            self._validate(preset)
        self._on_change = on_change
        self._quiet = False
        for widget in self.inputs.values():
            widget.observe(self._moved, "value")
        jumps = [*self.presets.items(), ("Reset", self.defaults)]
        rows = [[*self.inputs.values()], [self._button(*j) for j in jumps]] if self.inputs else []
        boxes = [widgets.Box(row, layout={"flex_flow": "row wrap"}) for row in rows]
        self.widget = widgets.VBox([*boxes, widgets.HTML(STYLE, layout={"display": "none"})])

    @property
    def values(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    def ends(self, name: str) -> list:
        """A slider's two ends, or every choice."""
        widget = self.inputs[name]
        if isinstance(widget, widgets.Dropdown):
            return list(widget.options)
        if isinstance(widget, widgets.FloatLogSlider):
            return [10**widget.min, 10**widget.max]
        return [widget.min, widget.max]

    def set_quietly(self, values: Mapping[str, Any]) -> None:
        self._validate(values)
        self._quiet = True
        try:
            for name, value in values.items():
                self.inputs[name].value = value
        finally:
            self._quiet = False

    def _validate(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if name not in self.inputs:
                raise ValueError(f"There is no slider {name!r}, only {', '.join(self.inputs)}.")
            ends = self.ends(name)
            if isinstance(self.inputs[name], widgets.Dropdown):
                allowed = value in ends
            else:
                allowed = ends[0] <= value <= ends[1] or any(math.isclose(value, e) for e in ends)
            if not allowed:
                raise ValueError(f"{name} = {value!r} is outside what its control allows, {ends}.")

    def _moved(self, _change: Any) -> None:
        if not self._quiet:
            self._on_change(False)

    def _button(self, name: str, values: Mapping[str, Any]) -> widgets.Button:
        def jump(_button: widgets.Button) -> None:
            self.set_quietly(values)
            self._on_change(True)

        button = widgets.Button(description=name, layout={"width": "auto"})
        button.on_click(jump)
        return button
