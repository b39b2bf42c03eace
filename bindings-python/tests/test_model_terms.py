"""A VRM's terms, from its package to the gate."""

import json
from pathlib import Path

import clawmark

ROOT = Path(__file__).parents[2]


def test_a_verified_packages_record_carries_its_models_terms_to_the_gate():
    # This package declares commercial use, which the licence that its model links to withholds.
    report = clawmark.verify_package(ROOT / "core/tests/stored/0.1.0/pip").raise_if_rejected()
    assert isinstance(report.record.terms, clawmark.Terms)
    assert report.avatar.terms.commercial_usage is clawmark.CommercialUsage.PERSONAL_NON_PROFIT

    application = json.loads((ROOT / "conformance/cases/fixtures/application.json").read_text())
    application["registry"]["package"]["terms"] = report.record.terms
    assert clawmark.gate_listing(application).has("listing.rights")
