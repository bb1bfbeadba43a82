"""The time of `whichway orient` on two cores beside that of its bare passes, and SigLIP beside PyTorch.

    python benchmarks/orient_speed.py DATA [--counts 20 1000] [--torch PYTHON]

The collections are DATA's real panoramas, each turned at random, and used again where more are needed.
PYTHON is an interpreter that has torch and transformers.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from running import whichway
from timing import best_seconds, one_core
from whichway.backbones.loading import loaded_backbone
from whichway.backbones.siglip import WEIGHTS
from whichway.config.loading import load_config
from whichway.config.places import phrases_of, read_kinds
from whichway.features.dinov2 import ROWS
from whichway.io.writing import write_image
from whichway.model.encoder import Encoder
from whichway.panorama.reading import read_panorama
from whichway.stages.words import captions

CORES = 2
# PyTorch gets the better of one view at a time and all at once.
TORCH = """
import sys, time, numpy as np, torch, transformers
repository, revision, file = sys.argv[1:]
torch.set_num_threads(1)
model = transformers.SiglipModel.from_pretrained(repository, revision=revision).vision_model.eval()
pixels, seconds = torch.tensor(np.load(file)["views"] / 127.5 - 1).float().permute(0, 3, 1, 2), []
for batch in [1, len(pixels)] * 2:
    started = time.process_time()
    with torch.inference_mode():
        found = torch.cat([model(part).pooler_output for part in pixels.split(batch)])
    seconds.append(time.process_time() - started)
np.savez(file, vectors=found.numpy(), seconds=min(seconds))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--counts", type=int, nargs="*", default=[20, 1000])
    parser.add_argument("--torch")
    arguments, config, random = parser.parse_args(), load_config(), np.random.default_rng(0)
    one_core()
    captions(phrases_of(read_kinds()), config.words.encoding)  # as after any first run
    files = sorted(
        file for name in ("places", "panoramas") for file in (arguments.data / name).rglob("*.jpg")
    )
    files, panorama = random.permutation(np.array(files)), read_panorama(files[0], 1024)
    siglip, dinov2 = loaded_backbone("siglip"), loaded_backbone("dinov2-small")
    views, wide = (
        Encoder(each, {}).views(panorama) for each in (config.words.encoding, config.encoding("modern"))
    )
    siglip_s = best_seconds(lambda: [siglip.run(view) for view in views], 2)
    dinov2_s = best_seconds(lambda: [dinov2.tokens(view, ROWS, ROWS) for view in wide], 2)
    print(f"Core-seconds a panorama: SigLIP {siglip_s:.2f}, DINOv2 {dinov2_s:.2f}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        if arguments.torch:
            np.savez(file := f"{folder}/torch.npz", views=views)
            subprocess.run(
                [arguments.torch, "-c", TORCH, WEIGHTS.repository, WEIGHTS.revision, file], check=True
            )
            torch = np.load(file)
            cosines = [
                np.corrcoef(siglip.run(v).whole, t)[0, 1]
                for v, t in zip(views, torch["vectors"], strict=True)
            ]
            print(f"SigLIP: {torch['seconds'] / siglip_s:.1f}x PyTorch, correlation {np.mean(cosines):.3f}")
        for count in arguments.counts:
            (images := Path(folder, str(count))).mkdir()
            for number, source in enumerate(np.resize(files, count)):
                turned = np.roll(read_panorama(source, 1024), random.integers(1024), axis=1)
                write_image(images / f"{number}.jpg", turned)
            usage = whichway("orient", images, "-o", f"{images}-out", cores=CORES)
            bare_s = (count * dinov2_s + min(count, config.words.sample) * siglip_s) / CORES
            print(
                f"{count}: {usage.seconds:.1f} s, {usage.peak_gb:.1f} GB; bare passes {bare_s:.1f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
