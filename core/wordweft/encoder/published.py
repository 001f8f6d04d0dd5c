"""The models that Wordweft knows by name, each pinned to one revision on huggingface.co."""

from collections.abc import Mapping
from dataclasses import dataclass

# Each file's name, size in bytes and SHA-256.
_LABSE = """
config.json                    804 b6bd83d561db8d2ccb7f44dafcd945e39bea16dc2819072ffb10adb45608b029
model.safetensors       1883734344 77d8e1f2dbab6eb5d3c261ce9d3dbf1e3c69e02938c95f934f94f42c22dfa31f
special_tokens_map.json        112 303df45a03609e4ead04bc3dc1536d0ab19b5358db685b6f3da123d05ec200e3
tokenizer.json             9621556 d09046654dc5151fc313613f16768b6ecc1e5e3bddbc9c8aca209a5f23fe3cd3
tokenizer_config.json          397 9c5867ec63310dc2958daae8ccfabb226a2b6d317f407ade84d50315e7f9e80b
vocab.txt                  5220781 7453247caa2cf23116c1da332bec0cc1c9ef896b7803591a62ad2007b7a33c33
"""
_MBERT = """
config.json                    625 4d10c2021c6b5fbe8b70698abc6ccc6691dc28d1bae9732f7fa1087782feba7e
model.safetensors        714290682 876f584f15ebf14887dec17539c114bb99a032e96b9e72507a51c41e205337fc
tokenizer.json             1961828 f4a4d5bf7301717e261fafbe26e1eb967f6ba4cb3ae0ab7a29f4642ec229f386
tokenizer_config.json           49 0f6d13e6f4da6f9e24f22ada6bc3be571123d858d7c0c05a8a7cd55a9c23c2e8
vocab.txt                   995526 fe0fda7c425b48c516fc8f160d594c8022a0808447475c1a7c6d6479763f310c
"""
_XLMR = """
config.json                    615 d66ed8cd4f2a93b358c245e50736fa389ed4f35c0bae7aad0b32abb20c62b579
model.safetensors       1115567652 6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb
sentencepiece.bpe.model    5069051 cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865
tokenizer.json             9096718 a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c
tokenizer_config.json           25 994f46754c5bf4014f1aa92d34b1374319c3a6b3f702105cd5b742beaecd18ce
"""


@dataclass(frozen=True, slots=True)
class PublishedFile:
    size: int
    sha256: str | None
    """The hub tells it only for large files, but a pinned model has it for all."""


@dataclass(frozen=True, slots=True)
class KnownModel:
    title: str
    repository: str
    layer: int
    """The layer that aligns best."""
    revision: str
    signs: int
    """What `tensors.signs` gives for it, by which a model made from this one is recognised."""
    files: Mapping[str, PublishedFile]


def _files(table: str) -> dict[str, PublishedFile]:
    rows = map(str.split, table.strip().splitlines())
    return {name: PublishedFile(int(size), sha256) for name, size, sha256 in rows}


KNOWN = {
    "labse": KnownModel(
        "LaBSE",
        "sentence-transformers/LaBSE",
        layer=6,
        revision="836121a0533e5664b21c7aacc5d22951f2b8b25b",
        signs=0x2B6A5F0098A4C0E1F09E83E21565F22699C6D4E465488DC5E33E43C89F4AE428,
        files=_files(_LABSE),
    ),
    "mbert": KnownModel(
        "mBERT",
        "google-bert/bert-base-multilingual-cased",
        layer=8,
        revision="3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
        signs=0xD143D85AFC1FF9B733CD7A6C8255A7DCC63F434FCDDD23583A07145FA83B79D0,
        files=_files(_MBERT),
    ),
    "xlmr": KnownModel(
        "XLM-R",
        "FacebookAI/xlm-roberta-base",
        layer=8,
        revision="e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        signs=0x080B886AA29E535109A5A362A3032C18682AB416A8119E33D81DB3D4C28295C2,
        files=_files(_XLMR),
    ),
}
