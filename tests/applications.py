"""Applications as people hold them, with published weights or with seeded ones of that size."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest
import torch
import transformers
from PIL import Image

WORDS = ["the", "a", "cat", "dog", "film", "day", "good", "awful", "long", "sleeps", "was", "not"]


@dataclass
class Application:
    target: Any
    main: torch.nn.Module  # the model that does its work
    answer: Callable[..., Any]  # takes the sizes of a request, and gives numbers
    seen: list[tuple]  # the sizes that `run` uses
    fresh: list[tuple]

    def run(self):
        return [self.answer(*sizes) for sizes in self.seen]


def _texts(count, most_words):
    drawn = np.random.default_rng([count, most_words])
    lengths = [most_words, *drawn.integers(1, most_words + 1, count - 1)]
    return [" ".join(drawn.choice(WORDS, length)) for length in lengths]


def _image(height, width):
    blocks = np.random.default_rng([height, width]).integers(256, size=(6, 8, 3), dtype=np.uint8)
    return Image.fromarray(blocks).resize((width, height), Image.Resampling.BICUBIC)


def _numbered(words):
    return {word: at for at, word in enumerate(words)}


def _word_pieces():
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    return transformers.BertTokenizer(_numbered([*special, *WORDS]))


def embedding(device, dtype, is_pretrained):
    from sentence_transformers import SentenceTransformer

    with tempfile.TemporaryDirectory() as folder:
        if not is_pretrained:
            sizes = {"hidden_size": 384, "intermediate_size": 1536, "num_hidden_layers": 6}
            transformers.BertModel(transformers.BertConfig(**sizes)).save_pretrained(folder)
            _word_pieces().save_pretrained(folder)
        name = "sentence-transformers/all-MiniLM-L6-v2" if is_pretrained else folder
        model = SentenceTransformer(name, device=device).to(dtype)

    def answer(count, words):
        return model.encode(_texts(count, words))

    fresh = [(1, 5), (3, 40), (8, 17), (16, 64), (32, 12), (32, 100)]
    return Application(model, model[0].auto_model, answer, [(2, 9), (24, 50)], fresh)


def classification(device, dtype, is_pretrained):
    parts = {"model": "distilbert/distilbert-base-uncased-finetuned-sst-2-english"}
    if not is_pretrained:
        model = transformers.DistilBertForSequenceClassification(transformers.DistilBertConfig())
        parts = {"model": model.to(dtype).eval(), "tokenizer": _word_pieces()}
    pipe = transformers.pipeline("text-classification", **parts, device=device, dtype=dtype)

    def answer(count, words):
        found = pipe(_texts(count, words), batch_size=2, top_k=None)
        return [[x["score"] for x in sorted(each, key=lambda x: x["label"])] for each in found]

    return Application(pipe, pipe.model, answer, [(2, 6)], [(3, 20), (1, 2)])


def detection(device, dtype, is_pretrained, side=800):
    """The pipeline scales an image's shorter edge to `side`."""
    model = "facebook/detr-resnet-50"
    if not is_pretrained:
        backbone = transformers.ResNetConfig(out_features=["stage4"])
        config = transformers.DetrConfig(backbone_config=backbone, num_labels=91)
        model = transformers.DetrForObjectDetection(config)
        for name, weight in model.named_parameters():  # or the sums of its blocks outgrow float16
            weight.data *= 0.5 if "backbone" in name else 1
        model.to(dtype).eval()
    size = {"shortest_edge": side, "longest_edge": side * 5 // 3}
    parts = {"model": model, "image_processor": transformers.DetrImageProcessor(size=size)}
    pipe = transformers.pipeline("object-detection", **parts, device=device, dtype=dtype)
    sizes = [(480, 640), (640, 427), (500, 500), (375, 500), (427, 640), (640, 512)]
    images = {each: _image(*each) for each in sizes}

    def answer(height, width):
        found = pipe(images[height, width], threshold=0)
        return [[x["score"], *(at / max(height, width) for at in x["box"].values())] for x in found]

    return Application(pipe, pipe.model, answer, sizes[:2], sizes[2:])


def ultralytics():
    """The tests do not install it, since it is under the AGPL."""
    os.environ["YOLO_OFFLINE"] = "true"  # or it would report its use
    return pytest.importorskip("ultralytics")


def prediction(device, dtype, is_pretrained):
    """Its weights are always seeded, since the hub does not have the published ones."""
    yolo = ultralytics().YOLO("yolo11n.yaml")
    images = np.stack([_image(120 + at, 160).resize((320, 320)) for at in range(4)]) / 255
    with torch.no_grad():  # with these statistics, its results depend on the image
        for layer in yolo.model.modules():
            layer.momentum = 1
        yolo.model.train()(torch.from_numpy(images).float().permute(0, 3, 1, 2))

    def answer(height, width):
        how = {"imgsz": 320, "conf": 1e-6, "max_det": 3, "device": device, "verbose": False}
        (found,) = yolo.predict(_image(height, width), **how)
        return torch.cat([found.boxes.xyxyn, found.boxes.conf[:, None] * 10], 1).tolist()

    return Application(yolo, yolo.model, answer, [(120, 160), (160, 100)], [(90, 90), (70, 160)])


def _seeded_whisper():
    special = ["<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>"]
    ends = dict.fromkeys(["pad_token_id", "bos_token_id", "eos_token_id"], len(WORDS))
    config = transformers.WhisperConfig(
        vocab_size=len(WORDS) + len(special),
        decoder_start_token_id=len(WORDS) + 1,
        begin_suppress_tokens=None,
        **ends,
    )
    return {
        "model": transformers.WhisperForConditionalGeneration(config).eval(),
        "tokenizer": transformers.WhisperTokenizer(_numbered([*WORDS, *special]), []),
        "feature_extractor": transformers.WhisperFeatureExtractor(),
    }


def speech(device, dtype, is_pretrained):
    parts = {"model": "openai/whisper-tiny"} if is_pretrained else _seeded_whisper()
    pipe = transformers.pipeline("automatic-speech-recognition", **parts, device=device)
    pipe.model.to(dtype)

    def answer(seconds, tokens):
        sound = np.sin(np.arange(16000 * seconds) * 0.05 * seconds).astype(np.float32)
        how = {"max_new_tokens": tokens, "min_new_tokens": tokens, "num_beams": 1}
        return [*map(ord, pipe(sound, generate_kwargs=how)["text"])]

    return Application(pipe, pipe.model, answer, [(1, 4)], [(2, 7)])


def _generating(model, seen, fresh):
    def answer(batch, length, tokens):
        drawn = torch.Generator().manual_seed(length)
        ids = torch.randint(300, 3000, (batch, length), generator=drawn).to(model.device)
        mask = torch.ones_like(ids)
        mask[1:, :2] = 0
        how = {"max_new_tokens": tokens, "min_new_tokens": tokens, "pad_token_id": 0}
        return model.generate(ids, attention_mask=mask, do_sample=False, **how).tolist()

    return Application(model, model, answer, seen, fresh)


def generation(device, dtype, is_pretrained, layers=30):
    if is_pretrained:
        model = transformers.LlamaForCausalLM.from_pretrained("HuggingFaceTB/SmolLM2-135M")
    else:
        config = transformers.LlamaConfig(
            vocab_size=49152,
            hidden_size=576,
            intermediate_size=1536,
            num_hidden_layers=layers,
            num_attention_heads=9,
            num_key_value_heads=3,
            tie_word_embeddings=True,
        )
        model = transformers.LlamaForCausalLM(config)
    fresh = [(3, 11, 6), (4, 40, 32), (2, 70, 32), (8, 20, 32)]
    return _generating(model.to(device, dtype).eval(), [(2, 24, 4)], fresh)


def translation(device, dtype, is_pretrained):
    if is_pretrained:
        model = transformers.T5ForConditionalGeneration.from_pretrained("google-t5/t5-small")
    else:
        config = transformers.T5Config(decoder_start_token_id=0)
        model = transformers.T5ForConditionalGeneration(config)
        model.shared.weight.data *= 0.05  # or each token would foretell itself
    return _generating(model.to(device, dtype).eval(), [(2, 5, 4)], [(3, 11, 8), (1, 4, 3)])
