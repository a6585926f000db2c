"""Transcribes a 16 kHz mono WAV file with pretrained Whisper: `python transcription.py FILE`.

It needs `pip install transformers`, and downloads 150 MB.
"""

import sys
import wave

import torch
from transformers import (
    DynamicCache,
    EncoderDecoderCache,
    StaticCache,
    WhisperForConditionalGeneration,
    WhisperProcessor,
)

import trtrules

NAME = "openai/whisper-tiny"
PROMPT = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]


class Encoder(torch.nn.Module):
    """Gives each decoder layer's keys and values of the sound, which every token reads."""

    def __init__(self, model):
        super().__init__()
        self.model = model.model

    def forward(self, features):
        sound = self.model.encoder(features).last_hidden_state
        return [
            [
                project(sound).unflatten(2, (attention.num_heads, -1)).transpose(1, 2)
                for project in (attention.k_proj, attention.v_proj)
            ]
            for attention in (layer.encoder_attn for layer in self.model.decoder.layers)
        ]


class Decoder(torch.nn.Module):
    """Takes the prompt or one more token, and gives the logits of the next."""

    def __init__(self, model, batch, length):
        super().__init__()
        config, heads = model.config, model.config.decoder_attention_heads
        self.model, self.cache = model, StaticCache(config=config, max_cache_len=length)
        width = config.d_model // heads
        self.cache.early_initialization(batch, heads, width, model.dtype, model.device)

    def forward(self, tokens, heard):
        cache = EncoderDecoderCache(self.cache, DynamicCache(heard))
        # With the keys and values at hand, the encoder's own result is not read.
        unread = (heard[0][0],)
        result = self.model(decoder_input_ids=tokens, encoder_outputs=unread, past_key_values=cache)
        return result.logits[:, -1]


class Transcriber:
    """Greedy transcription, of at most `length` tokens with the prompt."""

    def __init__(self, model, features, length, **options):
        self.length, self.end, batch = length, model.config.eos_token_id, len(features)
        with torch.no_grad():
            heard = Encoder(model)(features)
        self.encode = trtrules.convert(Encoder(model).eval(), [features], **options)
        self.step = trtrules.convert(
            Decoder(model, batch, length).eval(),
            [torch.ones(batch, 1, dtype=torch.int64, device=model.device), heard],
            max_shapes=[(batch, length), [[x.shape for x in pair] for pair in heard]],
            stateful=True,
            **options,
        )

    def __call__(self, features, tokens):
        self.step.reset_state()
        heard, made = self.encode(features), []
        has_ended = torch.zeros_like(tokens[:, :1], dtype=torch.bool)
        for _ in range(self.length - tokens.shape[1]):
            tokens = self.step(tokens, heard).argmax(1, keepdim=True).where(~has_ended, self.end)
            made.append(tokens)
            if (has_ended := tokens == self.end).all():
                break
        return torch.cat(made, 1)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with wave.open(sys.argv[1]) as file:
        if file.getparams()[:3] != (1, 2, 16000):
            raise SystemExit("The file must be mono, with 16 bits at 16 kHz.")
        frames = bytearray(file.readframes(file.getnframes()))
    device = "cuda" if torch.cuda.is_available() else "cpu"
    processor = WhisperProcessor.from_pretrained(NAME)
    whisper = WhisperForConditionalGeneration.from_pretrained(NAME).eval().to(device)
    samples = torch.frombuffer(frames, dtype=torch.int16).numpy() / 32768
    mel = processor(samples, sampling_rate=16000, return_tensors="pt").input_features.to(device)
    transcribe = Transcriber(whisper, mel, 128)
    if device == "cuda":
        prompt = torch.tensor([processor.tokenizer.convert_tokens_to_ids(PROMPT)], device=device)
        print(processor.decode(transcribe(mel, prompt)[0], skip_special_tokens=True))
    else:
        print("The engines are built. Running them needs a GPU.")
