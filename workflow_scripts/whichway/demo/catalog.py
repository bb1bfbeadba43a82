"""What the demo holds. Jobs are planned from this, so it imports only the standard library."""

from itertools import count, islice

# Each place with its symmetry type.
SYMMETRY = {
    "beach": "II",
    "corridor": "III",
    "forest": "IV",
    "hotel_room": "I",
    "street": "III",
    "theatre": "II",
}
SCENES = ("bed", "dunes", "hallway", "sea", "seats", "shopfront", "stage", "trees")
OBJECTS = ("car", "chair", "teapot")
SOURCES = ("outdoors", "studio")  # independent collections of each object


def file_names(category: str, count: int) -> list[str]:
    """The files that a writer of panoramas, photos or scenes makes, relative to its folder."""
    return [f"{category}/{number:04d}.jpg" for number in range(count)]


def object_file_names(category: str, count: int) -> list[str]:
    """The files that the writer of objects makes. The sources take turns, each in a folder of its own."""
    return [f"{category}/{SOURCES[number % len(SOURCES)]}/{number:04d}.jpg" for number in range(count)]


def place_categories(wanted: int) -> list[str]:
    """Any number of categories: the places themselves, then their variants `beach-1`, `corridor-1`..."""
    names = (f"{place}-{variant}" if variant else place for variant in count() for place in SYMMETRY)
    return list(islice(names, wanted))


def place_and_variant(category: str) -> tuple[str, int]:
    place, _, variant = category.partition("-")
    return (place, int(variant)) if variant.isdecimal() else (category, 0)
