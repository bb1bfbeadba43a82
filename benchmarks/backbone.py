"""DINOv2-small on one core: this package's graph beside transformers in float32, on the same views.

python benchmarks/backbone.py DATA [--torch PYTHON]

PYTHON is an interpreter that has torch and transformers, if this one has not.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from timing import best_seconds, one_core
from whichway.backbones.backbone import WEIGHTS, ensure_downloaded, tokens
from whichway.panorama.reading import read_panorama
from whichway.panorama.views import views

# PyTorch gets the better of one view at a time and all twelve at once.
PEER = """
import sys, time, numpy as np, torch, transformers
repository, revision, folder = sys.argv[1:]
torch.set_num_threads(1)
model = transformers.Dinov2Model.from_pretrained(repository, revision=revision).eval()
pixels = (np.load(folder + "/views.npy") / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
pixels, seconds = torch.tensor(pixels).float().permute(0, 3, 1, 2).contiguous(), []
for batch in [1, len(pixels)] * 3:
    started = time.process_time()
    with torch.inference_mode():
        found = torch.cat([model(part).last_hidden_state for part in pixels.split(batch)])
    seconds.append(time.process_time() - started)
np.savez(folder + "/peer.npz", tokens=found.numpy(), seconds=min(seconds))
"""
COLD = "import numpy, whichway.backbones.backbone as b; b.tokens(numpy.zeros((126, 168, 3), 'uint8'))"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--torch", default=sys.executable)
    arguments = parser.parse_args()
    one_core()
    ensure_downloaded()
    images = views(read_panorama(min((arguments.data / "panoramas").rglob("*.jpg")), 1024), size=(168, 126))
    seconds = best_seconds(lambda: [tokens(image) for image in images])
    ours = np.array([np.vstack([whole, *patches]) for whole, patches in map(tokens, images)])
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/views.npy", images)
        subprocess.run(
            [arguments.torch, "-c", PEER, WEIGHTS.repository, WEIGHTS.revision, folder], check=True
        )
        peer = dict(np.load(f"{folder}/peer.npz"))
    theirs = peer["tokens"]
    cosines = np.vecdot(ours, theirs) / np.linalg.norm(ours, axis=2) / np.linalg.norm(theirs, axis=2)
    cold = subprocess.check_output([sys.executable, "-c", f"{COLD}; import time; print(time.process_time())"])
    print("measure,value")
    print(f"whichway ms a view,{1000 * seconds / len(images):.1f}")
    print(f"PyTorch float32 ms a view,{1000 * peer['seconds'] / len(images):.1f}")
    print(f"speed-up,{peer['seconds'] / seconds:.1f}")
    print(f"mean cosine of class tokens,{cosines[:, 0].mean():.4f}")
    print(f"mean cosine of patch tokens,{cosines[:, 1:].mean():.4f}")
    print(f"seconds to a new process's first tokens,{float(cold):.2f}")


if __name__ == "__main__":
    main()
