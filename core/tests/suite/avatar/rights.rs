use clawmark::avatar::inspect;
use serde_json::{Value, json};

use crate::support::assert_refused;
use crate::support::glb::{glb, model, vrm};
use crate::support::rfc::{Json, new_package};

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
