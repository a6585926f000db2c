"""Greedy tokens equal those of transformers' own `generate`."""

import pytest
import torch
import transformers
from support import DEVICE, layer_kinds
from test_compile import builds, log  # noqa: F401

from examples.generation import Generator
from examples.transcription import Transcriber
from trtrules.versions import is_torch_since

COUNT = 12
TOKENS = {"vocab_size": 99, "pad_token_id": 0, "bos_token_id": 1, "eos_token_id": None}


def llama():
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 2}
    config = transformers.LlamaConfig(initializer_range=0.3, **sizes, **heads, **TOKENS)
    return transformers.LlamaForCausalLM(config).eval().to(DEVICE)


def prompts(length):
    mask = (torch.arange(length) >= torch.tensor([[0], [length - 1]])).long().to(DEVICE)
    return torch.randint(3, 99, mask.shape, device=DEVICE) * mask, mask


def generated(model, tokens, mask, **options):
    options |= {"max_new_tokens": COUNT, "do_sample": False}
    return model.generate(tokens, attention_mask=mask, **options)[:, -COUNT:]


def test_a_stateful_decoder_continues_left_padded_prompts():
    generate = Generator(model := llama(), 2, 24, tf32=False)
    assert [layer_kinds(path)["KV_CACHE_UPDATE"] for _, path in generate.step._root.paths] == [4, 4]
    for length in (5, 13, 1):
        given = prompts(length)
        expected = generated(model, *given)
        assert torch.equal(generate(*given, COUNT), expected) and len(expected.unique()) > 6
    with pytest.raises(ValueError, match="index"):
        generate(*prompts(14), COUNT)


@pytest.mark.slow
def test_generate_runs_through_the_backend_with_a_growing_cache(builds, log):  # noqa: F811
    model, given = llama(), prompts(5)
    expected = generated(model, *given)
    model.forward = torch.compile(model.forward, backend="trtrules")
    assert torch.equal(generated(model, *given), expected)
    assert len(builds) == 3 and log() == []


def test_generate_compiles_its_steps_with_the_backend(builds, log):  # noqa: F811
    model, config = llama(), transformers.CompileConfig(backend="trtrules")
    config._compile_all_devices = True
    for given in (prompts(5), prompts(5), prompts(5), prompts(5)):
        made = generated(model, *given, cache_implementation="static", compile_config=config)
        assert torch.equal(made, generated(model, *given))
    # On torch 2.8, Dynamo makes a graph for each cache's address.
    assert len(builds) == (1 if is_torch_since("2.9") else 4) and log() == []


@pytest.mark.slow
def test_whisper_transcribes_one_sound_after_another():
    torch.manual_seed(0)
    sizes = {"d_model": 32, "num_mel_bins": 8, "max_source_positions": 10, "init_std": 0.3}
    for side, layers in (("encoder", 1), ("decoder", 2)):
        sizes |= {f"{side}_layers": layers, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 64}
    config = transformers.WhisperConfig(
        **sizes, **TOKENS | {"eos_token_id": 2, "decoder_start_token_id": 1}
    )
    model = transformers.WhisperForConditionalGeneration(config).eval().to(DEVICE)
    example, *sounds = torch.randn(3, 2, 8, 20, device=DEVICE)
    transcribe = Transcriber(model, example, 12, tf32=False)
    for sound in sounds:
        made = transcribe(sound, prompt := torch.randint(3, 99, (2, 4), device=DEVICE))
        logits = model(sound, decoder_input_ids=torch.cat([prompt, made], 1)).logits
        assert torch.equal(made, logits[:, 3:-1].argmax(2)) and made.shape == (2, 8)
