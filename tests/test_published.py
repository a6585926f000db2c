"""`trtrules convert` of what users have: published models, checkpoints, and inputs by dtype."""

import json
from pathlib import Path

import pytest
import torch
import transformers
from huggingface_hub.constants import HF_HUB_OFFLINE
from rulebook import command
from safetensors.torch import save_file
from support import DEVICE, placed, runner
from torch import nn

from trtrules.cli import job

downloads = pytest.mark.skipif(
    HF_HUB_OFFLINE, reason="it downloads a model, and the Hub is offline"
)


@pytest.fixture(autouse=True)
def made(tmp_path, monkeypatch):
    """The modules that the command has made, with their networks."""

    def convert(model, **options):
        found.append(own(model, **options | {"keep_network": True}))
        return found[-1]

    found, own = [], job.convert
    monkeypatch.setattr(job, "convert", convert)
    monkeypatch.chdir(tmp_path)
    return found


def bindings(*words):
    done = command("convert", *words, "-o", "model.engine")
    assert done.exit_code == 0, done.output
    described = json.loads(Path("model.engine.json").read_text())
    return {x["name"]: x["shape"] for x in described["inputs"] + described["outputs"]}


def refused(*words):
    done = command("convert", *words, "-o", "model.engine")
    assert done.exit_code and not Path("model.engine").exists()
    return " ".join(done.output.split())


def small_bert(kind=transformers.BertForSequenceClassification):
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 8}
    model = kind(transformers.BertConfig(vocab_size=30, num_hidden_layers=1, **sizes))
    model.save_pretrained("bert")
    return model.to(DEVICE).eval()


def edit_config(**changes):
    path = Path("bert/config.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_folder_of_transformers_becomes_an_engine_with_its_names(made):
    model, names = small_bert(), ["input_ids", "attention_mask", "token_type_ids"]
    found = bindings("bert")
    assert [*found][:4] == [*names, "logits"] and found["input_ids"] == [-1, -1]
    ids = torch.randint(30, (3, 7))
    given = placed(dict(zip(names, [ids, (ids > 3).long(), ids % 2])))
    torch.testing.assert_close(runner(made[0])(**given).logits, model(**given).logits)
    assert bindings("bert", "--shapes", "*:4x16")["attention_mask"] == [4, 16]


def test_a_folder_that_lacks_a_weight_is_refused():
    small_bert(transformers.BertModel)
    edit_config(architectures=["BertForSequenceClassification"])
    assert "lacks the weight classifier.bias" in refused("bert")


def test_a_models_own_code_runs_only_on_request(monkeypatch, tmp_path):
    monkeypatch.setattr(
        "transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "code")
    )
    small_bert(transformers.BertModel)
    Path("bert/own.py").write_text(
        "import pathlib, transformers\npathlib.Path('ran').touch()\n"
        "class Own(transformers.BertModel): pass\n"
    )
    edit_config(architectures=["Own"], auto_map={"AutoModel": "own.Own"})
    assert "--trust-remote-code" in refused("bert") and not Path("ran").exists()
    assert "last_hidden_state" in bindings("bert", "--trust-remote-code") and Path("ran").exists()


@pytest.mark.parametrize("word", ["models/mine.pt", "here/mine", "mine"])
def test_a_mistyped_path_is_not_sent_to_the_hub(word, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    Path("here").mkdir()
    assert "is neither a file" in refused(word)


@downloads
@pytest.mark.slow
def test_the_sst2_distilbert_converts_by_name(made):
    name = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    assert [*bindings(name)][:3] == ["input_ids", "attention_mask", "logits"]
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name).to(DEVICE)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    texts = tokenizer(
        ["A fine film.", "Dull, and far too long."], padding=True, return_tensors="pt"
    )
    given = placed([texts.input_ids, texts.attention_mask])
    torch.testing.assert_close(
        runner(made[0])(*given).logits, model(*given).logits, rtol=1e-3, atol=1e-3
    )


@downloads
@pytest.mark.slow
def test_timms_resnet18_converts_by_name(made):
    import timm

    assert bindings("timm/resnet18.a1_in1k") == {"x": [-1, 3, 224, 224], "output_0": [-1, 1000]}
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).to(DEVICE).eval()
    x = placed(torch.randn(3, 3, 224, 224))
    assert (runner(made[0])(x) - model(x)).norm() < 0.01 * model(x).norm()


def table():
    return nn.Sequential(nn.Embedding(5, 4), nn.Linear(4, 2))


SAVED = {
    "plain.pt": torch.save,
    "plain.safetensors": save_file,
    "parallel.ckpt": lambda weights, path: torch.save(
        {"epoch": 3, "state_dict": {f"module.{name}": x for name, x in weights.items()}}, path
    ),
}


@pytest.mark.parametrize("file", SAVED)
def test_a_functions_model_takes_a_checkpoint_and_inputs_by_dtype(file, made):
    SAVED[file]((model := table()).state_dict(), file)
    assert "input" in bindings(
        f"{__name__}:table", "--checkpoint", file, "--shapes=input:2x3:int64"
    )
    ids = torch.randint(5, (2, 3))
    torch.testing.assert_close(runner(made[0])(placed(ids)).cpu(), model(ids))


@pytest.mark.parametrize(
    ("content", "shapes", "said"),
    [
        (lambda: nn.Linear(4, 2).state_dict(), "2x3:int64", "is not of this model"),
        (table, "2x3:int64", "no code in it is run"),
        (lambda: table().state_dict(), "2x3", "unless a dtype follows the shape"),
        (lambda: table().state_dict(), "2x3:integer", "'integer', which is no dtype"),
    ],
)
def test_a_checkpoint_or_a_dtype_that_does_not_fit_is_named(content, shapes, said):
    torch.save(content(), "weights.pt")
    assert said in refused(
        f"{__name__}:table", "--checkpoint=weights.pt", f"--shapes=input:{shapes}"
    )
