"""Charts as static SVG, drawn in a process of its own.

The renderer holds a JavaScript engine that reserves many gigabytes of address space, and ends its
whole process when it cannot have them, as under `ulimit -v`. That must not cost the tables.
"""

import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from html import escape
from typing import IO, cast
from xml.etree import ElementTree

from annotator.wording import counted, visible

Draw = Callable[[Mapping[str, object]], str]
"""The SVG of a Vega-Lite specification, or "" if it could not be drawn."""

_ID = re.compile(r'(?:(?<= id=")|(?<="url\(#))(?:clip|gradient_)\d+')


@contextmanager
def renderer() -> Iterator[Draw]:
    """The engine takes a second to start, so open it ahead of the first chart."""
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    try:
        yield partial(_drawn_by, cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout))
    finally:
        process.kill()
        # Closing a pipe tries once more to send what is left in it.
        with suppress(OSError), process:
            process.wait()


def _drawn_by(requests: IO[bytes], replies: IO[bytes], chart: Mapping[str, object]) -> str:
    # A picture takes no clicks, and a screen reader finds its caption and not each mark.
    config = {**cast(Mapping[str, object], chart.get("config", {})), "aria": False}
    still = {**chart, "params": [], "config": config, "background": "white"}
    try:
        requests.write(json.dumps(still).encode() + b"\n")
        requests.flush()
        return _standing_alone(json.loads(replies.readline()))
    except (OSError, ValueError):
        # The engine has ended, before its answer or half way through it.
        return ""


def why_missing(figures: Sequence[str]) -> str:
    """What to tell the lead of a `Draw`'s failures; "" if it had none."""
    if all(figures):
        return ""
    return (
        f"{figures.count('')} of {counted(len(figures), 'figure')} could not be drawn. The usual "
        "cause is a limit on memory, such as ulimit -v: export without it to get them. Every "
        "table and number is complete."
    )


def with_footer(svg: str, text: str) -> str:
    """The figure with `text` in small print below it."""
    if not text:
        return svg
    # The root alone is parsed, since it holds the size.
    root = ElementTree.fromstring(svg[: svg.index(">")] + "/>")
    width, height = max(float(root.attrib["width"]), 300), float(root.attrib["height"])
    lines = textwrap.wrap(visible(text), int(width / 5.5))
    footer = "".join(
        f'<text x="4" y="{height + 13 * place:g}">{escape(line)}</text>'
        for place, line in enumerate(lines, start=1)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" '
        f'height="{height + 13 * len(lines) + 6:g}"><rect width="100%" height="100%" fill="white"/>'
        f'{svg}<g font-family="sans-serif" font-size="9" fill="#52605f">{footer}</g></svg>'
    )


def _standing_alone(svg: str) -> str:
    # Vega numbers ids on from chart to chart, but the same data must give the same file.
    numbers: dict[str, int] = {}
    svg = _ID.sub(lambda found: f"id{numbers.setdefault(found[0], len(numbers))}", svg)
    # Drawing programs differ over currentColor in a file that stands alone.
    return svg.replace('="currentColor"', '="#1d2a2c"')


def _main() -> None:
    import vl_convert

    # The engine starts with its first chart, so it is given one before the real ones come.
    vl_convert.vegalite_to_svg({"mark": "text", "title": "Start"}, allowed_base_urls=[])
    for chart in sys.stdin:
        svg = ""
        with suppress(ValueError):
            svg = vl_convert.vegalite_to_svg(chart, allowed_base_urls=[])
        sys.stdout.write(json.dumps(visible(svg)) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    _main()
