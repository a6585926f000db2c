"""Published architectures with seeded random weights, so that nothing is downloaded.

`MODELS[name](full=False)` gives a module in evaluation mode and its example inputs, on the CPU.
The module takes them by position and returns one tensor. `full` gives the published size.
"""

from functools import partial

import torch
from torch import nn

BATCH = 2
NARROW = {
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_attention_heads": 4,
    "num_hidden_layers": 2,
}


class OneResult(nn.Module):
    """Calls a model by keyword, and picks one of its results."""

    def __init__(self, model, keywords, result, **options):
        super().__init__()
        self.model, self.keywords, self.result, self.options = model, keywords, result, options

    def forward(self, *tensors):
        return self.model(**dict(zip(self.keywords, tensors)), **self.options)[self.result]


def images(side, batch=BATCH):
    return torch.randn(batch, 3, side, side)


def tokens(vocabulary, batch, length, left=False):
    """Ids and their mask. A third of the last row is padding."""
    mask = torch.ones(batch, length, dtype=torch.int64)
    mask[-1, length - max(length // 3, 1) :] = 0
    mask = mask.flip(1) if left else mask
    return [torch.randint(3, vocabulary - 1, mask.shape) * mask, mask]


@torch.no_grad()
def enliven(model, shape):
    """Fresh weights hide faults: heads are zero, residual scales tiny, and statistics 0 and 1."""
    for name, weight in model.named_parameters():
        if weight.abs().max() >= 1e-4:
            continue
        if "layer_scale" in name or (weight.ndim == 1 and name.endswith(("weight", "gamma"))):
            weight.uniform_(0.2, 0.6)
        else:
            weight.normal_(std=0.02)
    model.eval()
    norms = [module for module in model.modules() if isinstance(module, nn.BatchNorm2d)]
    for norm in norms:
        norm.train().momentum = 1.0  # so that one batch sets the statistics
    if norms:
        model(torch.randn(8, *shape))
    return model.eval()


def enlivened(model, side):
    return enliven(model, (3, side, side)), [images(side)]


def classifier(name, full):
    from torchvision.models import get_model

    return enlivened(get_model(name, weights=None), 224 if full else 64)


def vit_b_16(full):
    from torchvision import models

    if full:
        return enlivened(models.vit_b_16(), 224)
    return enlivened(models.VisionTransformer(64, 16, 2, 4, 64, 128), 64)


def deeplabv3_resnet50(full):
    from torchvision.models import get_model

    model = get_model("deeplabv3_resnet50", weights=None, weights_backbone=None)
    return enlivened(OneResult(model, ["x"], "out"), 520 if full else 64)


def transformer(name, settings, dtype=torch.float32):
    import transformers

    architecture = getattr(transformers, name)
    # Like from_pretrained, and unlike .to(dtype), this leaves rotary frequencies in float32.
    return architecture._from_config(architecture.config_class(**settings), dtype=dtype)


def text(name, small, full, published=None, dtype=torch.float32):
    settings = (published or {}) if full else {**small, "vocab_size": 512}
    model = transformer(name, {**settings, "use_cache": False}, dtype)
    result = "logits" if "LM" in name else "last_hidden_state"
    inputs = tokens(model.config.vocab_size, BATCH, 128 if full else 12)
    return OneResult(model, ["input_ids", "attention_mask"], result), inputs


def vit(full):
    model = transformer("ViTModel", {} if full else {**NARROW, "image_size": 64})
    inputs = [images(model.config.image_size)]
    return OneResult(model, ["pixel_values"], "last_hidden_state"), inputs


def whisper_encoder(full):
    """At full size, that of whisper-tiny."""
    small = {"d_model": 64, "max_source_positions": 24, "encoder_ffn_dim": 128}
    small |= {"encoder_layers": 2, "encoder_attention_heads": 4}
    small |= {"decoder_layers": 1, "decoder_attention_heads": 4}
    model = transformer("WhisperModel", {} if full else small).encoder
    features = torch.randn(BATCH, model.config.num_mel_bins, 2 * model.config.max_source_positions)
    return OneResult(model, ["input_features"], "last_hidden_state"), [features]


def seeded(make, full=False):
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        model, inputs = make(full)
    return model.eval(), inputs


_GPT2 = {"n_embd": 64, "n_head": 4, "n_layer": 2, "bos_token_id": 1, "eos_token_id": 2}
_DISTILBERT = {"dim": 64, "hidden_dim": 128, "n_heads": 4, "n_layers": 2}
_T5 = {"d_model": 64, "d_ff": 128, "d_kv": 16, "num_heads": 4, "num_layers": 2}
TINY_LLAMA = {
    "hidden_size": 2048,
    "intermediate_size": 5632,
    "num_attention_heads": 32,
    "num_key_value_heads": 4,
    "num_hidden_layers": 22,
    "vocab_size": 32000,
    "rms_norm_eps": 1e-5,
}
_CLASSIFIERS = ("resnet50", "mobilenet_v3_small", "efficientnet_b0", "convnext_tiny")
_gpt2 = partial(text, "GPT2LMHeadModel", _GPT2)
_llama = partial(
    text, "LlamaForCausalLM", {**NARROW, "num_key_value_heads": 2}, published=TINY_LLAMA
)
_MAKERS = {
    **{name: partial(classifier, name) for name in _CLASSIFIERS},
    "vit_b_16": vit_b_16,
    "deeplabv3_resnet50": deeplabv3_resnet50,
    "bert": partial(text, "BertModel", NARROW),
    "distilbert": partial(text, "DistilBertModel", _DISTILBERT),
    "gpt2": _gpt2,
    "gpt2_bf16": partial(_gpt2, dtype=torch.bfloat16),
    "llama": _llama,
    "llama_bf16": partial(_llama, dtype=torch.bfloat16),
    "t5_encoder": partial(text, "T5EncoderModel", _T5),
    "vit": vit,
    "whisper_encoder": whisper_encoder,
}
MODELS = {name: partial(seeded, make) for name, make in _MAKERS.items()}
