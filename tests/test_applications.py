"""`accelerate` with the libraries that people use, on inputs that `run` did not see."""

import inspect

import pytest
import torch
import transformers
from support import DEVICE

import trtrules
from trtrules.accelerating import building
from trtrules.validation.evaluator import evaluated

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def with_engines(monkeypatch):
    """The seeded models are so small that they may be faster in eager."""
    monkeypatch.setattr(building, "_seconds", lambda run, call: 1 + inspect.ismethod(run))
    with evaluated():
        yield


def both_answers(target, run, fresh):
    expected = fresh()
    faster = trtrules.accelerate(target, run)
    found = fresh()
    assert faster.calls_in_engines and not faster.calls_in_pytorch, faster
    assert "left to PyTorch" not in str(faster)
    return found, expected


def llama():
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    config = transformers.LlamaConfig(vocab_size=99, num_hidden_layers=1, **sizes)
    return transformers.LlamaForCausalLM(config)


def t5():
    sizes = {"d_model": 16, "d_kv": 4, "d_ff": 32, "num_heads": 2}
    config = transformers.T5Config(vocab_size=99, num_layers=1, decoder_start_token_id=0, **sizes)
    return transformers.T5ForConditionalGeneration(config)


@pytest.mark.parametrize("make", [llama, t5])
def test_generate(make):
    def generated(batch, length):
        torch.manual_seed(length)
        ids = torch.randint(3, 99, (batch, length), device=DEVICE)
        mask = torch.ones_like(ids)
        mask[1:, :2] = 0
        how = {"max_new_tokens": length, "min_new_tokens": length, "pad_token_id": 0}
        return model.generate(ids, attention_mask=mask, do_sample=False, **how).tolist()

    torch.manual_seed(0)
    model = make().to(DEVICE).eval()
    found, expected = both_answers(model, lambda: generated(2, 5), lambda: generated(5, 11))
    assert found == expected


def test_a_pipeline_for_classification():
    name = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    pipe = transformers.pipeline("text-classification", name, device=DEVICE)
    texts = ["Awful, really.", "A wonderful piece of work, all in all.", "Hm."]
    answers = both_answers(pipe, lambda: pipe("Not so good."), lambda: pipe(texts, batch_size=2))
    for found, expected in zip(*answers, strict=True):
        assert found == expected | {"score": pytest.approx(expected["score"], abs=1e-4)}


def test_sentence_transformers():
    library = pytest.importorskip("sentence_transformers")
    model = library.SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device=DEVICE)
    seen, fresh = ["A cat.", "The dog sleeps all day."], ["One", "A few words more " * 9, "x"]
    answers = both_answers(model, lambda: model.encode(seen), lambda: model.encode(fresh))
    torch.testing.assert_close(*answers, rtol=1e-3, atol=1e-4)


def test_diffusers_with_another_scheduler_and_another_lora():
    diffusers, peft = pytest.importorskip("diffusers"), pytest.importorskip("peft")
    blocks = {"down_block_types": ["AttnDownBlock2D"], "up_block_types": ["AttnUpBlock2D"]}
    torch.manual_seed(0)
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
