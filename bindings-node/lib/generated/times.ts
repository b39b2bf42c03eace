// Generated from schemas/operations.json by scripts/generate.

/** For each operation, the keys that lead to each time in its result. */
export const TIMES: Readonly<Record<string, string[][] | undefined>> = {
  verify_request: [["request", "expiresAt"]],
  list_skills: [["approvals", "approval", "approvedAt"]],
  import_skill_approvals: [["approvals", "approval", "approvedAt"]],
  new_binding: [
    ["binding", "evidence", "verifiedAt"],
    ["binding", "evidence", "expiresAt"],
    ["binding", "marketplaceListing", "issuedAt"],
  ],
  bind_package: [
    ["binding", "evidence", "verifiedAt"],
    ["binding", "evidence", "expiresAt"],
    ["binding", "marketplaceListing", "issuedAt"],
  ],
  parse_binding: [
    ["binding", "evidence", "verifiedAt"],
    ["binding", "evidence", "expiresAt"],
    ["binding", "marketplaceListing", "issuedAt"],
  ],
  check_binding: [
    ["binding", "evidence", "verifiedAt"],
    ["binding", "evidence", "expiresAt"],
    ["binding", "marketplaceListing", "issuedAt"],
  ],
  verify_binding: [
    ["binding", "evidence", "verifiedAt"],
    ["binding", "evidence", "expiresAt"],
    ["binding", "marketplaceListing", "issuedAt"],
  ],
  verify_local_binding: [
    ["binding", "evidence", "verifiedAt"],
    ["binding", "evidence", "expiresAt"],
    ["binding", "marketplaceListing", "issuedAt"],
  ],
  project_binding: [
    ["binding", "evidence", "verifiedAt"],
    ["binding", "evidence", "expiresAt"],
    ["binding", "marketplaceListing", "issuedAt"],
    ["receipt", "seal", "issuedAt"],
    ["receipt", "seal", "expiresAt"],
  ],
  gate_listing: [
    ["signedReceipt", "issuedAt"],
    ["signedReceipt", "expiresAt"],
  ],
  verify_listing_receipt: [
    ["listing", "issuedAt"],
    ["receipt", "seal", "issuedAt"],
    ["receipt", "seal", "expiresAt"],
  ],
  new_handoff: [
    ["envelope", "binding", "evidence", "verifiedAt"],
    ["envelope", "binding", "evidence", "expiresAt"],
    ["envelope", "binding", "marketplaceListing", "issuedAt"],
  ],
  admit_handoff: [
    ["binding", "evidence", "verifiedAt"],
    ["binding", "evidence", "expiresAt"],
    ["binding", "marketplaceListing", "issuedAt"],
    ["receipt", "seal", "issuedAt"],
    ["receipt", "seal", "expiresAt"],
    ["signedReceipt", "issuedAt"],
    ["signedReceipt", "expiresAt"],
  ],
  verify_admission_receipt: [
    ["binding", "evidence", "verifiedAt"],
    ["binding", "evidence", "expiresAt"],
    ["binding", "marketplaceListing", "issuedAt"],
    ["receipt", "seal", "issuedAt"],
    ["receipt", "seal", "expiresAt"],
    ["signedReceipt", "issuedAt"],
    ["signedReceipt", "expiresAt"],
  ],
  sign_approval: [["issuedAt"], ["expiresAt"]],
  check_delivery: [["approval", "approvedAt"]],
  receive_delivery: [["approval", "approvedAt"]],
};
