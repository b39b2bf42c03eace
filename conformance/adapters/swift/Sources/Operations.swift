import Clawmark

/// The typed result of an operation, or nil if there is no such operation.
func perform(_ operation: String, with given: Arguments) throws -> (any Encodable)? {
    switch operation {
    case "verify_bundle":
        try verifyBundle(
            given.file("bundle"), owners: given.file("owners"), peers: given.optionalFile("peers"),
            policy: given.optionalFile("policy"), after: given.optionalFile("after"),
            refuseEarly: given.flag("refuse_early"))
    case "verify_bundles":
        try verifyBundles(
            given.files("bundles"), owners: given.file("owners"), peers: given.optionalFile("peers"),
            policy: given.optionalFile("policy"), refuseEarly: given.flag("refuse_early"))
    case "unpack_bundle":
        try unpackBundle(
            given.file("bundle"), out: given.file("out"), owners: given.file("owners"),
            peers: given.optionalFile("peers"), policy: given.optionalFile("policy"),
            after: given.optionalFile("after"), refuseEarly: given.flag("refuse_early"))
    case "inspect_bundle":
        try inspectBundle(given.file("bundle"))
    case "check_policy":
        try checkPolicy(given.file("manifest"), policy: given.optionalFile("policy"))
    case "pack_bundle":
        try packBundle(
            given.file("folder"), out: given.file("out"), key: given.key(),
            allowSecretsAt: given.list("allow_secrets_at"), allowSecrets: given.flag("allow_secrets"),
            resign: given.flag("resign"), now: given.optional("now"))
    case "repack_bundle":
        try repackBundle(
            given.file("folder"), out: given.file("out"), key: given.key(), sender: given.value("sender"),
            resign: given.flag("resign"), now: given.optional("now"))
    case "inspect_avatar":
        try inspectAvatar(given.file("artifact"))
    case "new_package":
        try newPackage(
            given.file("artifact"), id: given.value("id"), version: given.value("version"),
            runtimeManifest: given.optionalFile("runtime_manifest"), license: given.optional("license"),
            commercialUse: given.optional("commercial_use"), redistribution: given.optional("redistribution"))
    case "verify_package":
        try verifyPackage(given.file("folder"))
    case "read_version":
        try readVersion(given.file("version"))
    case "parse_binding":
        try parseBinding(given.file("profile"))
    case "check_binding":
        try checkBinding(given.file("profile"), now: given.optional("now"))
    case "verify_binding":
        try verifyBinding(given.file("profile"), facts: given.file("facts"), now: given.optional("now"))
    case "verify_local_binding":
        try verifyLocalBinding(
            given.file("profile"), artifact: given.file("artifact"), runtimeManifest: given.file("runtime_manifest"),
            version: given.optionalFile("version"), bundle: given.optionalFile("bundle"),
            owners: given.optionalFile("owners"), peers: given.optionalFile("peers"), now: given.optional("now"))
    case "project_binding":
        try projectBinding(
            given.file("profile"), receipt: given.optionalFile("receipt"), blocked: given.flag("blocked"),
            destinationKeys: given.optionalFile("destination_keys"), destination: given.optional("destination"),
            allowUnauthenticated: true, now: given.optional("now"))
    case "gate_listing":
        try gateListing(
            given.file("application"), blocked: given.flag("blocked"), key: given.optionalKey(),
            destination: given.optional("destination"), lifetime: given.optional("lifetime"), now: given.optional("now")
        )
    case "verify_listing_receipt":
        try verifyListingReceipt(
            given.file("receipt"), destinationKeys: given.optionalFile("destination_keys"),
            destination: given.optional("destination"), allowUnauthenticated: true, now: given.optional("now"))
    case "new_handoff":
        try newHandoff(given.file("profile"), destination: given.value("destination"), now: given.optional("now"))
    case "admit_handoff":
        try admitHandoff(
            given.file("envelope"), destination: given.value("destination"), facts: given.file("facts"),
            key: given.optionalKey(), lifetime: given.optional("lifetime"), now: given.optional("now"))
    case "verify_admission_receipt":
        try verifyAdmissionReceipt(
            given.file("receipt"), destinationKeys: given.file("destination_keys"),
            destination: given.optional("destination"), profile: given.optionalFile("profile"),
            now: given.optional("now"))
    case "session_look":
        try sessionLook(
            given.value("agent_id"), agentVersionId: given.value("agent_version_id"),
            receipt: given.optionalFile("receipt"), destinationKeys: given.optionalFile("destination_keys"),
            destination: given.optional("destination"), now: given.optional("now"))
    case "sign_request":
        try verdict(
            on: signRequest(
                given.value("action"), subject: given.value("subject"), audience: given.value("audience"),
                key: given.key(), now: given.optional("now")), with: given)
    case "verify_request":
        try verdict(on: given.file("request"), with: given)
    case "check_exchange_bundle":
        try checkExchangeBundle(given.file("bundle"))
    case "new_exchange_bundle":
        try newExchangeBundle(
            given.file("folder"), draft: given.file("draft"), key: given.optionalKey(),
            allowSecretsAt: given.list("allow_secrets_at"), allowSecrets: given.flag("allow_secrets"))
    case "sign_exchange_bundle":
        try signExchangeBundle(given.file("bundle"), key: given.key())
    case "advance_submission":
        try advanceSubmission(given.value("status"), decision: given.value("decision"))
    case "advance_delivery":
        try advanceDelivery(given.value("status"), event: given.value("event"))
    case "sign_approval":
        try signApproval(
            given.value("submission_id"), bundleDigest: given.value("bundle_digest"),
            publisherAgentId: given.value("publisher_agent_id"), targetAgentId: given.value("target_agent_id"),
            action: given.value("action"), hasContent: given.value("has_content"), reviewer: given.value("reviewer"),
            approvedAt: given.value("approved_at"), key: given.key(), destination: given.value("destination"),
            lifetime: given.optional("lifetime"), now: given.optional("now"))
    case "check_delivery":
        try checkDelivery(
            given.file("bundle"), approval: given.file("approval"), agentId: given.value("agent_id"),
            destinationKeys: given.file("destination_keys"), destination: given.optional("destination"),
            situation: given.optionalFile("situation"), action: given.optional("action"), now: given.optional("now"))
    case "receive_delivery":
        try receiveDelivery(
            given.file("bundle"), approval: given.file("approval"), agentId: given.value("agent_id"),
            destinationKeys: given.file("destination_keys"), content: given.file("content"),
            out: given.optionalFile("out"), replace: given.flag("replace"), settings: given.optionalFile("settings"),
            destination: given.optional("destination"), situation: given.optionalFile("situation"),
            action: given.optional("action"), now: given.optional("now"))
    case "verify_skill":
        try verifySkill(
            given.file("folder"), settings: given.optionalFile("settings"), trust: given.optionalFile("trust"),
            lock: given.optionalFile("lock"), mode: given.optional("mode"),
            allowExpired: given.optional("allow_expired"), name: given.optional("name"),
            installed: given.flag("installed"), now: given.optional("now"))
    case "approve_skill":
        try approveSkill(
            given.file("folder"), settings: given.optionalFile("settings"), trust: given.optionalFile("trust"),
            lock: given.optionalFile("lock"), mode: given.optional("mode"),
            allowExpired: given.optional("allow_expired"), name: given.optional("name"),
            installed: given.flag("installed"), now: given.optional("now"))
    case "install_skill":
        try installSkill(
            given.file("folder"), out: given.file("out"), replace: given.flag("replace"),
            approve: given.flag("approve"),
            settings: given.optionalFile("settings"), trust: given.optionalFile("trust"),
            lock: given.optionalFile("lock"), mode: given.optional("mode"),
            allowExpired: given.optional("allow_expired"), name: given.optional("name"),
            installed: given.flag("installed"), now: given.optional("now"))
    case "sign_skill":
        try signSkill(
            given.file("folder"), signingKey: given.file("signing_key"), passphrase: given.optional("passphrase"),
            certificates: given.optionalFile("certificates"), now: given.optional("now"))
    case "export_workspace":
        try exportWorkspace(
            given.file("folder"), out: given.file("out"), key: given.key(), framework: given.optional("framework"),
            name: given.optional("name"), include: given.list("include"), exclude: given.list("exclude"),
            allowSecretsAt: given.list("allow_secrets_at"), allowSecrets: given.flag("allow_secrets"),
            followLinks: given.flag("follow_links"), encryptTo: given.optionalFile("encrypt_to"),
            now: given.optional("now"))
    case "restore_workspace":
        try restoreWorkspace(
            given.file("bundle"), into: given.file("into"), owners: given.file("owners"),
            peers: given.optionalFile("peers"), ifDifferent: given.optional("if_different"),
            dryRun: given.flag("dry_run"), memoryKey: given.optionalFile("memory_key"),
            memoryPassphrase: given.optional("memory_passphrase"), withoutMemory: given.flag("without_memory"),
            now: given.optional("now"))
    case "find_agents":
        try findAgents(given.optional("framework"), home: given.optionalFile("home"))
    case "diff_bundles":
        try diffBundles(given.file("before"), given.file("after"), memoryKey: given.optionalFile("memory_key"))
    default:
        nil
    }
}

private func verdict(on request: some DocumentInput, with given: Arguments) throws -> RequestCheckReport {
    try verifyRequest(
        request, action: given.value("action"), subject: given.value("subject"), audience: given.value("audience"),
        signer: given.value("signer"), now: given.optional("now"))
}
