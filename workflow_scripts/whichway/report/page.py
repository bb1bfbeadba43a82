"""The frame of report.html: one page that holds its own pictures, styles and scripts."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from whichway.io.files import digest
from whichway.report.wording import count

NOTHING = "–"


@dataclass(frozen=True)
class Section:
    """A chapter of the page. The templates `<name>.css` and `<name>.js` come with it, where they exist."""

    name: str
    title: str
    body: Markup


def render(template: str, **context: object) -> Markup:
    return Markup(_TEMPLATES.get_template(template).render(context))


def render_page(sections: Sequence[Section], lead: str = "", left_out: int = 0) -> str:
    return str(render("page.html", sections=sections, lead=lead, left_out=left_out))


def percent(share: float, decimals: int = 0) -> str:
    return NOTHING if isnan(share) else f"{share:.{decimals}%}"


def degrees(angle_deg: float, decimals: int = 0) -> str:
    return NOTHING if isnan(angle_deg) else f"{angle_deg:z.{decimals}f}°"


_TEMPLATES = Environment(
    loader=PackageLoader("whichway.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(percent=percent, degrees=degrees, count=count, digest=digest)
