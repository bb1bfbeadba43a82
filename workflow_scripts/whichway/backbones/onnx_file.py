"""A user's own vision transformer, as Hugging Face exports it to ONNX (docs/backbone.md)."""

import json
import math
from pathlib import Path

import numpy as np

from whichway.backbones.backbone import Backbone, Tokens, session
from whichway.backbones.dinov2 import IMAGENET
from whichway.backbones.loading import PREPROCESSOR, own_files
from whichway.errors import WhichwayError
from whichway.io.arrays import Image
from whichway.io.files import file_digest


class OnnxFile(Backbone):
    def __init__(self, path: str) -> None:
        self.path = path

    def identity(self) -> dict[str, str]:
        return {file.name: file_digest(file) for file in own_files(self.path)}

    def fetch(self) -> None:
        self.load()

    def load(self) -> None:
        settings = Path(self.path).with_name(PREPROCESSOR)
        try:
            given = json.loads(settings.read_bytes()) if settings.exists() else {}
            self.mean, self.deviation = (
                given.get("image_mean", IMAGENET[0]),
                given.get("image_std", IMAGENET[1]),
            )
            self.session = session(self.path, optimise=True)
            height, width = (n if isinstance(n, int) else 224 for n in self.session.get_inputs()[0].shape[2:])
            self.side = max(height, width)
            self.run(np.zeros((self.side, self.side, 3), np.uint8))
        except Exception as error:  # ONNX Runtime's errors share no class of their own
            raise WhichwayError(
                f"{self.path} cannot serve as a backbone. It must take `pixel_values` (1, 3, side, side) and "
                f"give `last_hidden_state` (1, tokens, width), in float32. The cause: {error}"
            ) from error

    def size(self, rows: int, columns: int) -> tuple[int, int]:
        return self.side, self.side

    def run(self, image: Image) -> Tokens:
        pixels = ((image / 255 - self.mean) / self.deviation).astype(np.float32).transpose(2, 0, 1)
        ((tokens,),) = self.session.run(["last_hidden_state"], {"pixel_values": pixels[None]})
        count, width = tokens.shape
        side = math.isqrt(count)  # the class token and any registers come before the patches
        patches = tokens[-(side**2) :].reshape(side, side, width)
        return Tokens(tokens[0] if count > side**2 else tokens.mean(axis=0), patches, patches)
