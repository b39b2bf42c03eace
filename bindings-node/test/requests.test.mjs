import assert from "node:assert/strict";
import { test } from "node:test";

import { Code, PrivateKey, requireAccepted, signRequest, verifyRequest } from "clawmark";

import { codes } from "./support.mjs";

const key = PrivateKey.generate();
const purpose = { subject: "蟹", audience: "a node" };
const signed = (changes) => signRequest("node.fetch", { ...purpose, key, ...changes });
const judge = (request, changes) =>
  verifyRequest(request, { ...purpose, action: "node.fetch", signer: key.publicKey, ...changes });

test("a request is one line that lasts five minutes", () => {
  const now = new Date("2026-08-28T00:00:00Z");
  const line = signed({ now });
  assert.match(line, /^[ -~]+$/);
  const { schema, expiresAt } = requireAccepted(judge(line, { now })).request;
  assert.deepEqual([schema, expiresAt - now], ["clawmark.request.v1", 300_000]);
  assert.deepEqual(codes(judge(Buffer.from(line), { now: expiresAt })), [Code.RequestExpired]);
});

test("each request has its own nonce", () => {
  assert.notEqual(requireAccepted(judge(signed())).request.nonce, judge(signed()).request.nonce);
});

test("a request fits one purpose", () => {
  assert.deepEqual(codes(judge(signed({ subject: "run-2" }))), [Code.RequestWrongPurpose]);
  assert.deepEqual(codes(judge("junk")), [Code.RequestMalformed]);
});

test("a wrong argument is an error", () => {
  assert.throws(() => signed({ subject: " " }), { code: "ERR_INVALID_ARG_VALUE", message: /blank/ });
  assert.throws(() => judge(signed(), { signer: undefined }), { code: "ERR_INVALID_ARG_TYPE", argument: "signer" });
});
