use clawmark::avatar::{inspect, verify_package};
use serde_json::{Value, json};

use crate::support::glb::{glb, model, vrm};
use crate::support::rfc::{Json, new_package};
use crate::support::{assert_refused, codes};

const VROID_HUB: &str = "https://hub.vroid.com/license?allowed_to_use_user=everyone&characterization_allowed_user=everyone\
    &corporate_commercial_use=allow&credit=unnecessary&modification=allow&personal_commercial_use=profit\
    &redistribution=allow&sexual_expression=allow&version=1&violent_expression=allow";

fn terms(bytes: &[u8]) -> Value {
    json!(inspect(bytes).unwrap().into_result().unwrap().rights.terms)
}

/// A VRM 0.x whose flags allow everything, under the licence at `address`.
fn linking_to(address: &str) -> Vec<u8> {
    let flags = json!({ "allowedUserName": "Everyone", "commercialUssageName": "Allow", "licenseName": "Other" });
    vrm("VRM", flags.with("/otherLicenseUrl", address))
}

fn stated(bytes: &[u8]) -> Value {
    let avatar = json!(inspect(bytes).unwrap().into_result().unwrap());
    json!([avatar["format"], avatar["commercial_use"], avatar["redistribution"]])
}

#[test]
fn rights_are_read_with_each_specifications_defaults() {
    let cases = [
        (glb(&model()), json!(["glb", null, null])),
        (vrm("VRM", json!({})), json!(["vrm0", false, false])),
        (vrm("VRM", json!({ "commercialUssageName": "Allow", "licenseName": "CC_BY" })), json!(["vrm0", true, true])),
        (vrm("VRM", json!({ "commercialUsageName": "Allow", "licenseName": "Other" })), json!(["vrm0", false, null])),
        (vrm("VRMC_vrm", json!(null)), json!(["vrm1", false, false])),
        (vrm("VRMC_vrm", json!({ "commercialUsage": "personalProfit" })), json!(["vrm1", true, false])),
        (
            vrm("VRMC_vrm", json!({ "commercialUsage": "corporation", "allowRedistribution": true })),
            json!(["vrm1", true, true]),
        ),
        (
            vrm("VRMC_vrm", json!({ "commercialUsage": "Allow", "allowRedistribution": "true" })),
            json!(["vrm1", false, false]),
        ),
    ];
    for (bytes, expected) in cases {
        assert_eq!(stated(&bytes), expected);
    }
}

#[test]
fn a_file_of_both_kinds_gets_the_stricter_rights() {
    let generous = json!({ "commercialUsage": "corporation", "allowRedistribution": true });
    let both = model().with("/extensions/VRMC_vrm/meta", generous).with("/extensions/VRM/meta", json!({}));
    assert_eq!(stated(&glb(&both)), json!(["vrm1", false, false]));
    assert_eq!(json!(inspect(&glb(&both)).unwrap().into_result().unwrap())["commercial_usage"], "Disallow");

    let generous = json!({ "commercialUssageName": "Allow", "licenseName": "CC0" });
    let both = both.with("/extensions/VRM/meta", generous);
    assert_eq!(stated(&glb(&both)), json!(["vrm1", true, true]));
    assert_eq!(stated(&glb(&both.with("/extensions/VRMC_vrm/meta", json!({})))), json!(["vrm1", false, false]));
}

#[test]
fn a_package_cannot_declare_more_than_its_file_allows() {
    let private = vrm("VRMC_vrm", json!({}));
    let non_commercial = vrm("VRM", json!({ "commercialUssageName": "Allow", "licenseName": "CC_BY_NC" }));
    for model in [&private, &non_commercial] {
        assert!(!new_package().describe(model).unwrap().into_result().unwrap().package().rights.commercial_use);
        assert_refused(
            &new_package().commercial_use(true).describe(model).unwrap(),
            "package.rights_conflict",
            "commercial",
        );
    }
    assert_refused(
        &new_package().redistribution(true).describe(&private).unwrap(),
        "package.rights_conflict",
        "redistribution",
    );
    assert!(new_package().commercial_use(true).redistribution(true).describe(&glb(&model())).unwrap().is_accepted());
}

#[test]
fn an_absent_field_gives_the_strictest_term() {
    for kind in ["VRM", "VRMC_vrm"] {
        let terms = terms(&vrm(kind, json!({})));
        let found = ["avatarPermission", "commercialUsage", "modification", "creditRequired"].map(|key| &terms[key]);
        assert_eq!(json!(found), json!(["onlyAuthor", "personalNonProfit", "prohibited", true]), "{kind}");
    }
    assert_eq!(terms(&glb(&model())), Value::Null);
}

#[test]
fn the_licence_of_a_vrm_0_settles_companies_credit_and_changes() {
    let cases = [
        ("CC0", json!(["corporation", false, "allowModificationRedistribution"])),
        ("CC_BY_SA", json!(["corporation", true, "allowModificationRedistribution"])),
        ("CC_BY_NC_ND", json!(["personalNonProfit", true, "prohibited"])),
        ("Redistribution_Prohibited", json!(["personalProfit", true, "prohibited"])),
        ("Other", json!(["personalProfit", true, "prohibited"])),
    ];
    for (name, expected) in cases {
        let terms = terms(&vrm("VRM", json!({ "commercialUssageName": "Allow", "licenseName": name })));
        assert_eq!(
            json!([terms["commercialUsage"], terms["creditRequired"], terms["modification"]]),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_linked_licence_that_is_stricter_than_the_flags_wins() {
    let changes = [
        (
            "corporate_commercial_use=allow",
            "corporate_commercial_use=disallow",
            "commercialUsage",
            json!("personalProfit"),
        ),
        ("=profit", "=nonprofit", "commercialUsage", json!("personalNonProfit")),
        (
            "characterization_allowed_user=everyone",
            "characterization_allowed_user=author",
            "avatarPermission",
            json!("onlyAuthor"),
        ),
        ("credit=unnecessary", "credit=necessary", "creditRequired", json!(true)),
        ("redistribution=allow", "redistribution=disallow", "redistributionProhibited", json!(true)),
        ("version=1", "modification=disallow", "modification", json!("prohibited")),
    ];
    for (from, to, key, expected) in changes {
        assert_ne!(terms(&linking_to(VROID_HUB))[key], expected);
        assert_eq!(terms(&linking_to(&VROID_HUB.replace(from, to)))[key], expected, "{to}");
    }
    let non_commercial = "https://creativecommons.org/licenses/by-nc/4.0/";
    let converted =
        json!({ "commercialUsage": "corporation", "otherLicenseUrl": format!("'{VROID_HUB}', '{non_commercial}'") });
    for model in [linking_to(non_commercial), vrm("VRMC_vrm", converted)] {
        assert_eq!(stated(&model)[1], false);
    }
}

#[test]
fn a_file_of_both_kinds_gets_the_stricter_terms_and_all_licences() {
    let new = json!({ "avatarPermission": "everyone", "creditNotation": "unnecessary", "otherLicenseUrl": "https://a.example" });
    let old = json!({ "allowedUserName": "ExplicitlyLicensedPerson", "licenseName": "CC_BY", "otherPermissionUrl": "https://b.example" });
    let terms = terms(&glb(&model().with("/extensions/VRMC_vrm/meta", new).with("/extensions/VRM/meta", old)));
    assert_eq!(
        json!([terms["avatarPermission"], terms["creditRequired"], terms["licenses"]]),
        json!(["onlySeparatelyLicensedPerson", true, ["CC_BY", "https://a.example", "https://b.example"]])
    );
}

#[test]
fn a_new_package_cannot_declare_more_than_a_licence_allows() {
    let under_nc = new_package().license("CC-BY-NC-4.0");
    assert!(!under_nc.describe(&linking_to(VROID_HUB)).unwrap().into_result().unwrap().package().rights.commercial_use);
    assert_refused(
        &under_nc.commercial_use(true).describe(&glb(&model())).unwrap(),
        "package.rights_conflict",
        "its own licence",
    );
    let closed = linking_to(&VROID_HUB.replace("redistribution=allow", "redistribution=disallow"));
    assert_refused(
        &new_package().redistribution(true).describe(&closed).unwrap(),
        "package.rights_conflict",
        "own file",
    );
}

#[test]
fn a_package_without_terms_gets_its_models_and_one_cannot_loosen_them() {
    let model = linking_to(&VROID_HUB.replace("=profit", "=disallow"));
    let made = new_package().describe(&model).unwrap().into_result().unwrap();
    let runtime = made.avatar().default_runtime_manifest();
    let verify = |document: Value| verify_package(&document.bytes(), &model, runtime.as_bytes()).unwrap();

    let without_terms = json!(made.package()).without("/terms").with("/rights/commercialUse", true);
    let opened = verify(without_terms).into_result().unwrap();
    assert_eq!(opened.package().terms, made.package().terms);
    assert!(opened.package().rights.commercial_use && !opened.package().effective_rights().commercial_use);

    assert!(verify(json!(made.package())).is_accepted());
    for (pointer, looser) in [("/terms/commercialUsage", json!("corporation")), ("/terms/licenses", json!([]))] {
        assert_eq!(codes(&verify(json!(made.package()).with(pointer, looser))), ["package.rights_conflict"]);
    }
}

#[test]
fn a_local_path_in_the_models_terms_stays_out_of_its_package() {
    let model = vrm("VRMC_vrm", json!({ "otherLicenseUrl": "/home/kim/terms.txt" }));
    let package = new_package().describe(&model).unwrap().into_result().unwrap().package().to_json();
    assert!(package.contains("withheld") && !package.contains("kim"));
}
