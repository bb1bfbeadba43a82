"""A user's own backbone: a small ONNX file laid out as Hugging Face's exports are."""

import json
import shutil

import numpy as np
import onnx
import onnx.parser
import pandas as pd
import pytest

import whichway
from whichway.backbones.loading import loaded_backbone, named_backbone
from whichway.demo.collection import write_panoramas
from whichway.errors import WhichwayError
from workflow.runs import QUICK, train_arguments
from workflow.runs import whichway as run

NETWORK = """
<ir_version: 10, opset_import: ["" : 20]>
network (float[batch, 3, {side}, {side}] pixel_values) => (float[batch, tokens, 3] {output})
<int64[3] shape = {{1, 3, -1}}, int64[6] pads = {{0, {extra}, 0, 0, 0, 0}}, float seven = {{7}}>
{{
    means = AveragePool <kernel_shape = [16, 16], strides = [16, 16]> (pixel_values)
    flat = Reshape (means, shape)
    colours = Transpose <perm = [0, 2, 1]> (flat)
    patches = MatMul (colours, matrix)
    {output} = Pad (patches, pads, seven)
}}
"""


def write_network(path, side="side", extra=1, gains=(1, 1, 1), output="last_hidden_state", **saving):
    """A patch's token is its mean colour. The `extra` tokens before the patches are all sevens."""
    model = onnx.parser.parse_model(NETWORK.format(side=side, extra=extra, output=output))
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.diag(np.float32(gains)), "matrix"))
    onnx.save(model, path, **saving)
    return str(path)


@pytest.mark.parametrize(("side", "extra"), [("side", 1), (96, 5), (64, 0)])
def test_patches_keep_their_places_whatever_the_size_and_the_extra_tokens(tmp_path, side, extra):
    (tmp_path / "preprocessor_config.json").write_text('{"image_mean": [0, 0, 0], "image_std": [1, 0.5, 1]}')
    image = np.zeros((60, 200, 3), np.uint8)
    image[:30, 100:, 1] = 255
    whole, patches, _ = loaded_backbone(write_network(tmp_path / "model.onnx", side, extra)).tokens(
        image, 2, 4
    )
    np.testing.assert_allclose(patches[..., 1], [[0, 0, 2, 2], [0, 0, 0, 0]], atol=0.02)
    np.testing.assert_allclose(whole, [7, 7, 7] if extra else [0, 0.5, 0], atol=0.02)


def test_a_change_to_weights_beside_the_file_is_noticed(tmp_path):
    saving = {"save_as_external_data": True, "location": "model.onnx.data", "size_threshold": 0}
    white, found = np.full((9, 9, 3), 255, np.uint8), []
    for gain in (1, 2):
        (tmp_path / "model.onnx.data").unlink(missing_ok=True)
        name = write_network(tmp_path / "model.onnx", gains=[gain] * 3, **saving)
        found.append(named_backbone(name).identity())
        red = loaded_backbone(name).tokens(white, 1, 1).patches[0, 0, 0]
        assert red == pytest.approx(gain * (1 - 0.485) / 0.229, rel=1e-4)
    assert found[0] != found[1]


def test_files_that_cannot_serve_are_refused_with_the_cause(tmp_path):
    (tmp_path / "empty.onnx").touch()
    for name, message in [
        (tmp_path / "missing.onnx", "no backbone file"),
        (tmp_path / "empty.onnx", "cannot serve as a backbone"),
        (write_network(tmp_path / "classifier.onnx", output="logits"), "give `last_hidden_state`"),
        ("dinov2-smal", "Did you mean 'dinov2-small'"),
        ("pathlib:Path", "not a subclass"),
    ]:
        with pytest.raises(WhichwayError, match=message):
            named_backbone(str(name)).fetch()


def test_a_model_keeps_its_file_and_refuses_another(tmp_path):
    write_panoramas(tmp_path / "panoramas", "street", 4, 0, width=512)
    described = set()
    settings = {
        "features": {"dinov2": {"options": {"backbone": "mine.onnx"}}},
        "definitions": {"quick": QUICK | {"features": {"dinov2": 1}}},
    }
    for gains, count in [((1, 1, 1), 1), ((3, 2, 1), 2)]:  # a changed file must not be given the old features
        write_network(tmp_path / "mine.onnx", gains=gains)
        run(*train_arguments(tmp_path / "panoramas", tmp_path / "out", **settings), cwd=tmp_path)
        (table,) = (tmp_path / "out/work/features/quick/panoramas").rglob("*.parquet")
        described.add(pd.read_parquet(table).dinov2[0].tobytes())
        assert len(described) == count
    before = whichway.load(tmp_path / "out/quick/model").predict(tmp_path / "panoramas")

    moved = shutil.move(tmp_path / "out/quick/model", tmp_path / "moved")
    (tmp_path / "mine.onnx").unlink()
    manifest = (moved / "model.json").read_text()
    assert str(tmp_path) not in manifest
    assert whichway.load(moved).predict(tmp_path / "panoramas").equals(before)

    (copy,) = json.loads(manifest)["backbones"]
    write_network(moved / copy, gains=(1, 2, 3))
    with pytest.raises(WhichwayError, match=r"mine\.onnx is not the one that .* was trained on"):
        whichway.load(moved)
