"""Names for the kinds of array that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Image = NDArray[np.uint8]  # (height, width, 3), RGB
Arrays = dict[str, Array]
Descriptors = dict[str, Array]  # feature name -> (images, values)
