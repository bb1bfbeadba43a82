"""The command line. Each command imports its work when it runs, so that --help is instant."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from whichway.errors import ERROR_MARK, WhichwayError

app = typer.Typer(
    help="Turn 360° panoramas to face the same way, tell which way a photo faces, and find canonical views.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
LAUNCHERS = ("orient", "reproduce", "train", "canonical")
PASSED_ON = "What follows -- goes to Snakemake, as in: -- --dry-run"


def file(help: str) -> Any:
    return Option(metavar="FILE", help=help)


def folder(help: str) -> Any:
    return Option(metavar="DIR", help=help)


def words(help: str) -> Any:
    return Option(metavar="CATEGORY=WORDS", help=f"{help} It implies --azimuths, and may be repeated.")


Out = Annotated[Path, Option("--out", "-o", metavar="OUT", help="The folder for the results.")]
Method = Annotated[
    str | None, Option(metavar="NAME", help="modern (the default), paper, or one of your own.")
]
Labels = Annotated[
    Path | None, file("A table: path, and any of category, group, split, heading_deg, mirrored.")
]
Pins = Annotated[
    list[Path] | None,
    file("A table of path and heading_deg: the front in a few panoramas. It may be repeated."),
]
Places = Annotated[
    Path | None, file("Kinds of place and their words, to extend or replace the built-in ones.")
]
Fronts = Annotated[
    list[str] | None,
    Option(
        metavar="PLACE[=WORDS]",
        help='The front in words, as "bedroom=a bed", or else the built-in ones. It may be repeated.',
    ),
]
AsPanorama = Annotated[
    Literal["panorama"] | None,
    Option("--as", help="Take every image for a panorama, whatever it looks like."),
]
NoLevel = Annotated[bool, Option("--no-level", help="Level a panorama only by its tags, not by its pixels.")]
Configfile = Annotated[Path | None, file("Settings that differ from the defaults, as YAML.")]
Cores = Annotated[
    int | None, Option("--cores", "-c", min=1, metavar="N", help="Use this many cores, not all.")
]


def print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from whichway.config.home import commit

        print(f"whichway {version('whichway')} {commit()}".strip())
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, Option("--version", callback=print_version, is_eager=True, help="Print the version and commit.")
    ] = False,
) -> None:
    pass


@app.command(epilog=PASSED_ON)
def orient(
    context: typer.Context,
    images: Annotated[
        list[Path], Argument(metavar="IMAGE_OR_DIR...", help="Panoramas of any kinds of place.")
    ],
    out: Out,
    place: Annotated[
        str | None, Option(metavar="NAME", help="All are of this kind: find only the headings.")
    ] = None,
    places: Places = None,
    labels: Annotated[Path | None, file("A table of path and category, which corrects names.")] = None,
    pins: Pins = None,
    no_level: NoLevel = False,
    kind: AsPanorama = None,
    configfile: Configfile = None,
    cores: Cores = None,
) -> None:
    """Level and name any panoramas, and find their fronts. It needs no sorting and no training."""
    from whichway.cli.workflow import run_workflow

    given: dict[str, Any] = {
        "unsorted": images,
        "place": place,
        "places": places,
        "labels": labels,
        "pins": pins or None,
        "level": False if no_level else None,
        "as_panoramas": True if kind else None,
        "experiments": False,
    }
    run_workflow(out, configfile, cores, context.obj, {"methods": "modern", "level": True}, given)


@app.command(epilog=PASSED_ON)
def train(
    context: typer.Context,
    panoramas: Annotated[Path, Argument(metavar="PANORAMAS", help="Holds a folder for each kind of place.")],
    out: Out,
    method: Method = None,
    labels: Labels = None,
    symmetry: Annotated[
        Literal["auto", "I", "II", "III", "IV"] | None,
        Option(
            case_sensitive=False, help="None (I), one mirror axis (II), two (III), or alike all round (IV)."
        ),
    ] = None,
    pins: Pins = None,
    like: Annotated[Path | None, folder("DIR/<category>/*: photos of what the front looks like.")] = None,
    front: Fronts = None,
    places: Places = None,
    only: Annotated[
        list[str] | None, Option(metavar="CATEGORY", help="Use this category alone. It may be repeated.")
    ] = None,
    no_mirror: Annotated[bool, Option("--no-mirror", help="Never flip a panorama to make it fit.")] = False,
    no_level: NoLevel = False,
    kind: AsPanorama = None,
    configfile: Configfile = None,
    cores: Cores = None,
) -> None:
    """Align each folder of panoramas, and learn a model of the places."""
    from whichway.cli.workflow import run_workflow

    given: dict[str, Any] = {
        "panoramas": panoramas,
        "methods": method,
        "labels": labels,
        "symmetry": symmetry,
        "pins": pins or None,
        "like": like,
        "fronts": _phrases(front) if front else None,
        "places": places,
        "include": only or None,
        "mirror": False if no_mirror else None,
        "level": False if no_level else None,
        "as_panoramas": True if kind else None,
        "experiments": False,
    }
    run_workflow(out, configfile, cores, context.obj, {"methods": "modern", "level": True}, given)


def _phrases(options: list[str]) -> dict[str, list[str]]:
    """The phrases of each category, from options that read CATEGORY=WORDS or CATEGORY."""
    phrases: dict[str, list[str]] = {}
    for category, equals, text in (option.partition("=") for option in options):
        phrases.setdefault(category.strip(), []).extend([text] if equals else [])
    return phrases


@app.command()
def predict(
    model: Annotated[Path, Argument(metavar="MODEL", help="A trained model, such as OUT/modern/model.")],
    images: Annotated[list[Path], Argument(metavar="IMAGE_OR_DIR...", help="Photos or panoramas.")],
    kind: Annotated[
        Literal["photo", "panorama"] | None,
        Option("--as", help="Take every image as this, whatever it looks like."),
    ] = None,
    place: Annotated[
        str | None, Option(metavar="NAME", help="The place is known: find only the heading.")
    ] = None,
    pictures: Annotated[
        Path | None, folder("Draw each photo's compass and surroundings into this folder.")
    ] = None,
) -> None:
    """Print each image's place and heading, as CSV."""
    from whichway.cli.predict import predict

    predict(model, images, kind, place, pictures)


@app.command()
def export(
    source: Annotated[
        Path, Argument(metavar="OUT_OR_MODEL", help="The folder that `orient` or `train` wrote, or a model.")
    ],
    new: Annotated[
        list[Path] | None,
        Argument(metavar="NEW", help="Export these files or folders, with headings from the model."),
    ] = None,
    out: Annotated[
        Path | None, Option("--out", "-o", metavar="DIR", help="Write here, not to OUT/<method>/export.")
    ] = None,
    method: Annotated[
        str | None, Option(metavar="NAME", help="This method, not that of the last run.")
    ] = None,
    place: Annotated[
        str | None, Option(metavar="NAME", help="The place of the NEW panoramas is known.")
    ] = None,
    turned: Annotated[bool, Option("--turned", help="Copies that are turned to face the front.")] = False,
    tags_only: Annotated[
        bool,
        Option("--tags-only", help="Copies with untouched pixels, and the front and tilt in GPano tags."),
    ] = False,
    thumbnails: Annotated[bool, Option("--thumbnails", help="A picture of each front view.")] = False,
    viewer: Annotated[Literal["pannellum"] | None, Option(help="A tour that is ready to upload.")] = None,
    square: Annotated[bool, Option("--square", help="Turn to face the wall nearest the front.")] = False,
    no_level: NoLevel = False,
    kind: AsPanorama = None,
    configfile: Configfile = None,
    cores: Cores = None,
) -> None:
    """Write turned panoramas, thumbnails or a tour. With no choice: the first two."""
    from whichway.cli.export import export

    if not (turned or tags_only or thumbnails or viewer):
        turned = thumbnails = True
    chosen: dict[str, Any] = {"turned": turned or tags_only, "thumbnails": thumbnails, "viewer": viewer}
    overrides = {"tags_only": tags_only, "square": square}
    chosen |= {name: True for name, given in overrides.items() if given} | (
        {"level": False} if no_level else {}
    )
    export(source, new or [], out, chosen, method, place, kind, configfile, cores)


@app.command(epilog=PASSED_ON)
def reproduce(
    context: typer.Context,
    out: Out,
    panoramas: Annotated[
        Path | None, Argument(metavar="[PANORAMAS]", help="Your own panoramas, in the place of the demo.")
    ] = None,
    labels: Labels = None,
    pins: Pins = None,
    front: Fronts = None,
    photos: Annotated[Path | None, folder("DIR/<category>/*: ordinary photos, the second test set.")] = None,
    scenes: Annotated[Path | None, folder("DIR/<scene category>/*: trains Figure 7's classifier.")] = None,
    objects: Annotated[
        Path | None, folder("DIR/<category>/*: photos of objects, for canonical views.")
    ] = None,
    configfile: Configfile = None,
    cores: Cores = None,
) -> None:
    """Run both papers' experiments, on the built-in demo or on your data."""
    from whichway.cli.workflow import run_workflow

    given = {"panoramas": panoramas, "labels": labels, "photos": photos, "scenes": scenes, "objects": objects}
    hints = {"pins": pins or None, "fronts": _phrases(front) if front else None}
    run_workflow(out, configfile, cores, context.obj, {}, given | hints | {"experiments": True})


@app.command(epilog=PASSED_ON)
def canonical(
    context: typer.Context,
    photos: Annotated[Path, Argument(metavar="PHOTOS", help="Holds a folder for each kind of object.")],
    out: Out,
    method: Method = None,
    boxes: Annotated[
        Path | None,
        Option(metavar="PATH", help="Use the objects' boxes: a folder of VOC XML, COCO JSON, or a table."),
    ] = None,
    views: Annotated[
        Path | None, file("The truth: path, and azimuth_deg with elevation_deg, or view.")
    ] = None,
    verdicts: Annotated[Path | None, file("The verdicts that you saved from the report.")] = None,
    modes: Annotated[
        int | None, Option(min=1, metavar="N", help="Find this many views of each, not 2.")
    ] = None,
    mirror_as_one: Annotated[
        bool, Option("--mirror-as-one", help="Count mirror images as one view.")
    ] = False,
    azimuths: Annotated[
        bool, Option("--azimuths", help="Find which way each object faces, and which views are missing.")
    ] = False,
    name: Annotated[list[str] | None, words('What the photos show, as "n0439=a teapot".')] = None,
    front: Annotated[list[str] | None, words('What is at its front, as "teapot=a spout".')] = None,
    back: Annotated[list[str] | None, words('What is at its back, as "teapot=a handle".')] = None,
    balanced: Annotated[
        int | None, Option(min=1, metavar="N", help="List N photos of each, spread evenly over its views.")
    ] = None,
    configfile: Configfile = None,
    cores: Cores = None,
) -> None:
    """Find the views that dominate each folder of photos, and the rarest."""
    from whichway.cli.workflow import run_workflow

    own: dict[str, Any] = {
        "methods": method,
        "boxes": boxes,
        "views": views,
        "verdicts": verdicts,
        "modes": modes,
    }
    worded: dict[str, dict[str, list[str]]] = {}
    for key, texts in {"name": name, "front": front, "back": back}.items():
        for category, phrases in _phrases(texts or []).items():
            if not phrases:
                raise WhichwayError(
                    f'--{key} needs a category and words, as in --{key} "CATEGORY={category}"'
                )
            worded.setdefault(category, {})[key] = phrases
    own |= {"mirror_as_one": mirror_as_one or None, "balanced": balanced}
    own |= {"azimuths": azimuths or bool(worded) or None, "words": worded or None}
    given = {"objects": photos, "experiments": False, "canonical": own}
    run_workflow(out, configfile, cores, context.obj, {"methods": "modern"}, given)


def main() -> None:
    arguments, passed_on = sys.argv[1:], []
    if "--" in arguments and arguments[0] in LAUNCHERS:
        end = arguments.index("--")
        arguments, passed_on = arguments[:end], arguments[end + 1 :]
    try:
        app(arguments, prog_name="whichway", obj=passed_on)
    except (WhichwayError, OSError) as error:
        sys.exit(f"{ERROR_MARK}{error}")
    except MemoryError:
        sys.exit(f"{ERROR_MARK}This machine ran out of memory. Close other programs, or use fewer cores.")
