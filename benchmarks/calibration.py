"""How often int8 DistilBERT keeps its top class, when torch2trt calibrates it in each way.

Run `python -m benchmarks.calibration FILE`, on a file of Debian's `fortunes`. It needs torch2trt,
and a GPU or TensorRT-RTX 1.7.
"""

from __future__ import annotations

import importlib
import random
from pathlib import Path

import torch
import typer
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import trtrules.converters  # noqa: F401
from trtrules.validation.evaluator import device, runner

MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
SAMPLES, TRIALS, TOKENS = 42, 200, 64


def main(fortunes: Path) -> None:
    torch2trt = importlib.import_module("torch2trt")
    texts = [" ".join(text.split()) for text in fortunes.read_text().split("\n%\n")]
    texts = random.Random(0).sample(texts, SAMPLES + TRIALS)
    encoded = AutoTokenizer.from_pretrained(MODEL)(
        texts, padding="max_length", truncation=True, max_length=TOKENS, return_tensors="pt"
    ).to(device())
    calls = list(zip(encoded.input_ids.split(1), encoded.attention_mask.split(1)))
    samples, trials = calls[:SAMPLES], calls[SAMPLES:]
    classifier = AutoModelForSequenceClassification.from_pretrained(MODEL).eval().to(device())

    def model(ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        return classifier(ids, mask).logits

    with torch.no_grad():
        expected = [model(*call).argmax().item() for call in trials]
    named = {"int8_calib_algorithm": torch2trt.trt.CalibrationAlgoType.ENTROPY_CALIBRATION_2}
    for title, options in {"The default": {}, "ENTROPY_CALIBRATION_2": named}.items():
        options |= {"int8_mode": True, "int8_calib_dataset": samples, "tf32": True}
        run = runner(torch2trt.torch2trt(model, samples[0], **options))
        kept = sum(run(*call).argmax().item() == top for call, top in zip(trials, expected))
        typer.echo(f"{title}: {kept} of {TRIALS}")


if __name__ == "__main__":
    typer.run(main)
