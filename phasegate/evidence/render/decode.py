"""Opens encoded commands, layer by layer."""

from itertools import islice

from phasegate.evidence.render.blobs import Opener
from phasegate.evidence.render.secrets import mask, mask_plain

MAX_LAYERS = 50


def decode(text: str) -> list[str]:
    """What the text's encoded parts say, outermost first and masked.

    A secret is masked before its text is searched, or a token would be opened like any other blob.
    """
    layers = islice(Opener().layers(text, mask_plain), MAX_LAYERS)
    return [mask(layer) for layer in dict.fromkeys(layers)]
