"""Charts as the report draws them."""

from annotator.reports.figures import renderer


def draw(charts):
    with renderer() as draw_one:
        return [draw_one(chart) for chart in charts]
