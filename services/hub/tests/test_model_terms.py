"""A VRM's own terms, in the gate and on the pages."""

import json

from hubkit.market import LISTINGS, Seller, found, review, vrm
from testkit import codes

FOR_PEOPLE = {
    "authors": ["<b>A. Maker</b>"],
    "avatarPermission": "everyone",
    "commercialUsage": "personalProfit",
    "otherLicenseUrl": "https://example.org/pip-terms",
}


def version_of(hub, **meta):
    seller = Seller(hub)
    return seller.version(seller.send_package(vrm(**meta), redistribution=False).expect(201))


def test_a_moderator_confirms_the_terms_and_buyers_see_them(hub):
    offered = version_of(hub, **FOR_PEOPLE).offer(commercial=True).expect(201)
    assert codes(offered["reasons"]).count("listing.terms_unconfirmed") == 2
    listing_id = offered["listing_id"]
    assert review(hub, listing_id, approve_package=True).expect(200)["state"] == "active"

    assert hub.read(f"{LISTINGS}/{listing_id}")["terms"]["commercialUsage"] == "personalProfit"
    page = hub.get(f"/market/{listing_id}").text
    for shown in "not for companies", "Everyone", "Required", "&lt;b&gt;A. Maker", "pip-terms":
        assert shown in page


def test_a_model_for_its_author_alone_is_not_for_sale(hub):
    version = version_of(hub, **FOR_PEOPLE | {"avatarPermission": "onlyAuthor"})
    assert version.offer(commercial=True).refusal == (422, "listing.rights")


def version_without_terms(hub, **meta):
    """Returns the version, and the terms that its package lacks."""
    seller = Seller(hub)
    package = seller.send_package(vrm(**meta), redistribution=False).expect(201)
    # A copy under another name, as a release that read no terms stored it.
    terms = package["avatar"].pop("terms")
    package["id"], package["reference"]["packageId"] = "pkg_earlier", "earlier"
    hub.sql(f"""
        INSERT INTO packages (package_key, owner_id, package_name, artifact_hash, lifecycle, package)
        SELECT 'pkg_earlier', owner_id, '["earlier","1.0.0"]', artifact_hash, lifecycle,
               '{json.dumps(package, separators=(",", ":"))}' FROM packages
    """)
    return seller.version(package), terms


def test_a_package_that_was_stored_without_terms_gets_them_at_the_next_start(database, hub):
    version, terms = version_without_terms(hub, **FOR_PEOPLE | {"avatarPermission": "onlyAuthor"})
    free, for_sale = version.offer().expect(201)["listing_id"], version.list(commercial=True)
    assert found(hub) == [for_sale]

    assert hub.stop() == 0
    hub.start()
    assert (found(hub), version.standing()["package"]["avatar"]["terms"]) == ([], terms)
    assert review(hub, free).expect(200)["state"] == "active"


def test_an_approval_from_before_the_terms_were_read_does_not_confirm_them(database, hub):
    for_sale = version_without_terms(hub, **FOR_PEOPLE)[0].list(commercial=True)
    hub.restart()
    assert (found(hub), hub.admin.read(f"{LISTINGS}/{for_sale}/record")["state"]) == ([], "review")
    review(hub, for_sale).expect(200)
    hub.restart()
    assert found(hub) == [for_sale]
