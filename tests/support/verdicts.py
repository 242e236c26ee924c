"""The machines of a test share one process, and each checks the same proofs and signatures."""

import nacl.bindings

from engine import crypto


def remember_what_passes(monkeypatch):
    """Each is then checked once. A refusal is never kept, and so is always worked out afresh."""
    for module, name in (
        (crypto, "verify_shuffle"),
        (crypto, "verify_shares"),
        (nacl.bindings, "crypto_sign_open"),
    ):
        monkeypatch.setattr(module, name, _remembering(getattr(module, name)))


def _remembering(check):
    passed = {}

    def remembered(*given):
        key = tuple(tuple(each) if isinstance(each, list) else each for each in given)
        if key not in passed:
            passed[key] = check(*given)
        return passed[key][:]  # A copy, because a machine may change the list that it is given.

    return remembered
