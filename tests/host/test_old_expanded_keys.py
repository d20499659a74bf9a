"""Keys that release 0.1 expanded from the all-zero seed of ML-DSA-44. Never regenerate them."""

from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_44

from mupq.device import Out

FOLDER = Path(__file__).with_name("format-1")


@pytest.mark.parametrize("platform", ["sim-m3", pytest.param("sim-m4", marks=pytest.mark.full)])
def test_they_still_sign_and_verify(open_api, platform):
    api = open_api(platform, "ml-dsa-44", "expanded")
    secret, public = ((FOLDER / f"ml-dsa-44.{kind}.expanded").read_bytes() for kind in ("sk", "pk"))
    signature = ML_DSA_44.sign(ML_DSA_44.key_derive(bytes(32))[1], b"message", deterministic=True)
    signed = api.device.call(
        "signature_expanded", Out(len(signature)), b"message", b"", None, secret
    )
    assert (signed.status, signed.outputs[0]) == (0, signature)
    assert api.device.call("verify_expanded", signature, b"message", b"", public).status == 0
