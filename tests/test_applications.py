"""`accelerate` with the libraries that people use, on inputs that `run` did not see."""

from functools import partial

import applications
import manual
import numpy as np
import pytest
import torch
from support import DEVICE

import trtrules
from trtrules.validation.evaluator import evaluated

pytestmark = pytest.mark.slow
RECIPES = manual.blocks("libraries.md", "python")


@pytest.fixture(autouse=True)
def with_engines(engines_kept):
    torch.manual_seed(0)
    with evaluated(), torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
        yield


# Each with how far its numbers may be off. A box is rounded to pixels, and tokens must be equal.
APPLICATIONS = {
    "embedding": (applications.embedding, 1e-4),
    "classification": (applications.classification, 1e-4),
    "detection": (partial(applications.detection, side=160), 3e-3),
    "speech": (applications.speech, 0),
    "generation": (partial(applications.generation, layers=3), 0),
    "translation": (applications.translation, 0),
    "prediction": (applications.prediction, 1e-3),
}


@pytest.mark.parametrize("name", APPLICATIONS)
def test_an_application_gives_eagers_answers(name):
    """With a GPU the weights are seeded, so that its tier needs no network."""
    make, tolerance = APPLICATIONS[name]
    application = make(DEVICE, torch.float32, is_pretrained=DEVICE == "cpu")
    expected = {sizes: application.answer(*sizes) for sizes in application.fresh[:2]}
    faster = trtrules.accelerate(application.target, application.run)
    for sizes, wanted in expected.items():
        np.testing.assert_allclose(application.answer(*sizes), wanted, rtol=0, atol=tolerance)
    assert faster.calls_in_engines and not faster.calls_in_pytorch, faster
    assert "left to PyTorch" not in str(faster)


@pytest.mark.parametrize("batch", [1, 2])
def test_generate_takes_padded_batches_and_single_prompts_whichever_it_has_seen(batch):
    application = applications.generation(DEVICE, torch.float32, is_pretrained=False, layers=1)
    expected = {sizes: application.answer(*sizes) for sizes in [(1, 9, 5), (3, 7, 5)]}
    faster = trtrules.accelerate(application.target, lambda: application.answer(batch, 5, 3))
    assert {sizes: application.answer(*sizes) for sizes in expected} == expected
    assert (faster.calls_in_engines, faster.calls_in_pytorch) == (10, 0), faster


def test_diffusers_with_another_scheduler_and_another_lora():
    import diffusers
    import peft

    blocks = {"down_block_types": ["AttnDownBlock2D"], "up_block_types": ["AttnUpBlock2D"]}
    unet = diffusers.UNet2DModel(8, block_out_channels=[16], norm_num_groups=4, **blocks)
    lora = peft.LoraConfig(r=2, target_modules=["to_v"], init_lora_weights=False)
    peft.inject_adapter_in_model(lora, unet).to(DEVICE).eval()
    layers = [x for x in unet.modules() if isinstance(x, peft.tuners.lora.LoraLayer)]
    pipe = diffusers.DDPMPipeline(unet, diffusers.DDPMScheduler())

    def images(count=2):
        how = {"generator": torch.manual_seed(1), "output_type": "np"}
        return pipe(count, num_inference_steps=3, **how).images

    faster, old = trtrules.accelerate(pipe, lambda: images(1)), images()
    pipe.scheduler = diffusers.DDIMScheduler()
    for layer in layers:
        layer.lora_B["default"].weight.data.mul_(9)
    swapped = images()
    for layer in layers:
        layer.merge()
    merged = images()
    assert (faster.calls_in_engines, faster.calls_in_pytorch) == (6, 3)
    faster.undo()
    torch.testing.assert_close([swapped, merged], [images()] * 2, rtol=0.01, atol=0.01)
    assert abs(swapped - old).max() > 0.1


@pytest.mark.skipif(DEVICE != "cpu", reason="a tier of `make gpu` needs no network")
@pytest.mark.parametrize("at", range(len(RECIPES)))
def test_a_recipe_of_the_manual_runs_in_engines(at, monkeypatch):
    if "ultralytics" in RECIPES[at]:
        applications.ultralytics()
    manual.execute(RECIPES[at], "libraries.md", scope := {}, monkeypatch)
    assert scope["faster"].calls_in_engines and not scope["faster"].calls_in_pytorch
