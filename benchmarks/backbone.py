"""A DINOv2 backbone on one core, beside transformers in float32 and a standard export in 8 bits.

python benchmarks/backbone.py DATA [--backbone dinov2-base] [--torch PYTHON]

PYTHON is an interpreter that has torch, transformers, onnx and onnxruntime, if this one has not.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from timing import best_seconds, one_core
from whichway.backbones.backbone import session
from whichway.backbones.dinov2 import IMAGENET
from whichway.backbones.loading import loaded_backbone
from whichway.panorama.reading import read_panorama
from whichway.panorama.views import views

# PyTorch gets the better of one view at a time and all twelve at once. The export is made for this one size
# and has a scale for each channel, which were the fastest and the most exact of the settings tried.
PEERS = """
import sys, time, numpy as np, torch, transformers
from onnxruntime.quantization import quant_pre_process, quantize_dynamic
repository, revision, folder = sys.argv[1:]
torch.set_num_threads(1)
model = transformers.Dinov2Model.from_pretrained(repository, revision=revision).eval()
pixels, seconds = torch.tensor(np.load(folder + "/pixels.npy")), []
for batch in [1, len(pixels)] * 3:
    started = time.process_time()
    with torch.inference_mode():
        found = torch.cat([model(part).last_hidden_state for part in pixels.split(batch)])
    seconds.append(time.process_time() - started)
np.savez(folder + "/torch.npz", tokens=found.numpy(), seconds=min(seconds))
file = folder + "/export.onnx"
torch.onnx.export(model, (pixels[:1],), file, input_names=["pixel_values"], dynamo=False, opset_version=20)
quant_pre_process(file, file, skip_symbolic_shape=True)
quantize_dynamic(file, file, op_types_to_quantize=["MatMul"], per_channel=True)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--backbone", default="dinov2-small")
    parser.add_argument("--torch", default=sys.executable)
    arguments = parser.parse_args()
    one_core()
    backbone = loaded_backbone(arguments.backbone)
    images = views(read_panorama(min((arguments.data / "panoramas").rglob("*.jpg")), 1024), size=(168, 126))
    pixels = ((images / 255 - IMAGENET[0]) / IMAGENET[1]).transpose(0, 3, 1, 2).astype(np.float32, order="C")
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/pixels.npy", pixels)
        source = backbone.weights.repository, backbone.weights.revision
        subprocess.run([arguments.torch, "-W", "ignore", "-c", PEERS, *source, folder], check=True)
        torch, export = dict(np.load(f"{folder}/torch.npz")), session(f"{folder}/export.onnx", optimise=True)
    ways = {
        "whichway": lambda: [np.vstack([each.whole, *each.patches]) for each in map(backbone.run, images)],
        "quantize_dynamic": lambda: [export.run(None, {"pixel_values": p[None]})[0][0] for p in pixels],
    }
    print("way,ms a view,speed-up,mean cosine of class tokens,of patch tokens")
    print(f"PyTorch float32,{1000 * torch['seconds'] / len(images):.1f},1,1,1")
    for name, way in ways.items():
        seconds, cosines = best_seconds(way), np.vecdot(unit(np.array(way())), unit(torch["tokens"]))
        print(
            f"{name},{1000 * seconds / len(images):.1f},{torch['seconds'] / seconds:.1f},"
            f"{cosines[:, 0].mean():.4f},{cosines[:, 1:].mean():.4f}"
        )


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


if __name__ == "__main__":
    main()
