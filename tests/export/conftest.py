import pytest

from whichway.demo.places import render_panorama


@pytest.fixture(scope="session")
def street():
    """One of the demo's panoramas, 512 pixels wide."""
    return render_panorama("street", "0 street/0000.jpg", 512).image
