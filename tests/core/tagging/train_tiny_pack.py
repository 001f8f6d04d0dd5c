"""Trains a Trankit tagger for one epoch: python train_tiny_pack.py TREEBANK FOLDER.

It runs in Trankit's environment, in a folder where xlm-roberta-base is the model.
"""

import sys

import torch
from trankit import TPipeline

treebank, folder = sys.argv[1:]
trainer = TPipeline(
    {
        "task": "posdep",
        "save_dir": folder,
        "train_conllu_fpath": treebank,
        "dev_conllu_fpath": treebank,
        "max_epoch": 1,
        "batch_size": 2,
        "gpu": False,
    }
)
# One epoch hardly moves the weights. So that the tags depend on the word and on the adapters,
# the adapters start at random, and the last layer ignores the dimensions that all words share.
model = dict(trainer.model_parameters)
with torch.no_grad():
    for name, weights in model.items():
        if "adapter_up" in name:
            weights.normal_(std=0.03)
    top = "xlmr.encoder.layer.11.output.LayerNorm"
    usual = model[f"{top}.weight"].abs() + model[f"{top}.bias"].abs()
    model["upos_ffn.weight"].normal_().mul_(usual < usual.median())
trainer.train()
