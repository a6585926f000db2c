"""Generates text with pretrained GPT-2, whose KV cache stays in the module between calls.

It needs `pip install transformers`, and downloads 550 MB.
"""

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, StaticCache

import trtrules

NAME = "openai-community/gpt2"
PROMPTS = ["The capital of France is", "Once"]


def static_cache(model, batch, length):
    """Its tensors exist before the first call, and keep their shapes, as state must."""
    config = model.config
    heads = getattr(config, "num_key_value_heads", config.num_attention_heads)
    width = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    cache = StaticCache(config=config, max_cache_len=length)
    cache.early_initialization(batch, heads, width, model.dtype, model.device)
    return cache


class Decoder(torch.nn.Module):
    """Takes a left-padded prompt or one more token, and gives the logits of the next."""

    def __init__(self, model, batch, length):
        super().__init__()
        self.model, self.cache = model, static_cache(model, batch, length)
        self.is_real = torch.zeros(batch, length, dtype=torch.bool, device=model.device)

    def forward(self, tokens, mask):
        places = torch.arange(tokens.shape[1], device=tokens.device) + self.cache.get_seq_length()
        positions = self.is_real.sum(1, keepdim=True) + mask.cumsum(1) - 1  # padding has none
        self.is_real.index_copy_(1, places, mask.bool())
        return self.model(
            tokens,
            attention_mask=self.is_real,
            position_ids=positions.clamp(min=0),
            past_key_values=self.cache,
            logits_to_keep=1,
        ).logits[:, -1]


class Generator:
    """Greedy generation, for `batch` rows of at most `length` tokens with their prompts."""

    def __init__(self, model, batch, length, **options):
        token = torch.ones(batch, 1, dtype=torch.int64, device=model.device)
        self.step = trtrules.convert(
            Decoder(model, batch, length).eval(),
            [token, token.clone()],
            max_shapes=[(batch, length)] * 2,
            stateful=True,
            **options,
        )

    def __call__(self, tokens, mask, count):
        self.step.reset_state()
        made, real = [], torch.ones_like(mask[:, :1])
        for _ in range(count):
            tokens, mask = self.step(tokens, mask).argmax(1, keepdim=True), real
            made.append(tokens)
        return torch.cat(made, 1)


if __name__ == "__main__":
    device = "cuda" if torch.cuda.is_available() else "cpu"
    tokenizer = AutoTokenizer.from_pretrained(NAME, padding_side="left", pad_token="<|endoftext|>")
    gpt2 = AutoModelForCausalLM.from_pretrained(NAME).eval().to(device)
    generate = Generator(gpt2, len(PROMPTS), 64)
    if device == "cuda":
        given = tokenizer(PROMPTS, padding=True, return_tensors="pt").to(device)
        for prompt, made in zip(PROMPTS, generate(given.input_ids, given.attention_mask, 20)):
            print(prompt + tokenizer.decode(made))
    else:
        print("The engine is built. Running it needs a GPU.")
