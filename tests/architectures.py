"""Published architectures with seeded weights, whose plain engines are too far off on RTX."""

import timm
import torch
import transformers
from models import OneResult, enliven

# Each has its dtype, and its batch in the example, at the least, at the most and in a fresh call.
ARCHITECTURES = {
    "tf_efficientnet_b0": (torch.float16, (32, 32, 32, 32)),
    "res2net50_14w_8s": (torch.float32, (4, 1, 8, 3)),
    "res2next50": (torch.float32, (4, 1, 8, 3)),
    "eca_halonext26ts": (torch.float32, (4, 1, 8, 3)),
    "resnet50": (torch.float32, (1, 1, 1, 1)),
    "vitdet": (torch.float16, (2, 1, 4, 3)),
}


def built(name):
    """Gives the model in float32, and the shape of one image."""
    torch.manual_seed(0)
    if name == "vitdet":
        config = transformers.VitDetConfig(num_hidden_layers=2, out_indices=None, out_features=None)
        model = OneResult(transformers.VitDetModel(config), ["pixel_values"], 0)
        shape = 3, config.image_size, config.image_size
    else:
        model = timm.create_model(name)
        shape = model.pretrained_cfg["input_size"]
    return enliven(model.requires_grad_(False), shape), shape
