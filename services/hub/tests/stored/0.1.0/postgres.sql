

SELECT pg_catalog.set_config('search_path', '', false);

CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN RAISE EXCEPTION 'this row is permanent'; END $$;




CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


CREATE TABLE public.agents (
    id text NOT NULL,
    agt_id text NOT NULL,
    claim_code text NOT NULL,
    fingerprint_hash text,
    name text NOT NULL,
    profile text NOT NULL,
    card text NOT NULL,
    owner_email text,
    owner_id text,
    status text NOT NULL,
    key_hash text,
    needs_key bigint NOT NULL,
    in_exchange bigint NOT NULL,
    callback_url text,
    callback_secret text,
    created_at text NOT NULL,
    CONSTRAINT agents_check CHECK (((key_hash IS NULL) = (status = 'revoked'::text))),
    CONSTRAINT agents_check1 CHECK (((needs_key = 1) OR ((needs_key = 0) AND (status = 'active'::text)))),
    CONSTRAINT agents_check2 CHECK (((callback_secret IS NULL) = (callback_url IS NULL))),
    CONSTRAINT agents_in_exchange_check CHECK ((in_exchange = ANY (ARRAY[(0)::bigint, (1)::bigint]))),
    CONSTRAINT agents_status_check CHECK ((status = ANY (ARRAY['active'::text, 'revoked'::text])))
);


CREATE TABLE public.allowances (
    name text NOT NULL,
    full_at bigint NOT NULL
);


CREATE TABLE public.audit (
    id text NOT NULL,
    at text NOT NULL,
    actor text NOT NULL,
    event text NOT NULL,
    subject text NOT NULL,
    detail text NOT NULL
);


CREATE TABLE public.bundles (
    id text NOT NULL,
    publisher_id text NOT NULL,
    digest text NOT NULL,
    created_at text NOT NULL,
    document text NOT NULL
);


CREATE TABLE public.claims (
    id text NOT NULL,
    owner_id text NOT NULL,
    agent_id text NOT NULL,
    expires_at bigint NOT NULL
);


CREATE TABLE public.deliveries (
    id text NOT NULL,
    submission_id text NOT NULL,
    target_id text NOT NULL,
    lineage text NOT NULL,
    status text NOT NULL,
    result text,
    created_at text NOT NULL,
    CONSTRAINT deliveries_status_check CHECK ((status = ANY (ARRAY['pending'::text, 'acknowledged'::text, 'needs_attention'::text, 'implemented'::text, 'failed'::text])))
);


CREATE TABLE public.evidence (
    id text NOT NULL,
    owner_id text NOT NULL,
    created_at text NOT NULL,
    record text NOT NULL
);


CREATE TABLE public.grants (
    agent_id text NOT NULL,
    sha256 text NOT NULL
);


CREATE TABLE public.jobs (
    id text NOT NULL,
    kind text NOT NULL,
    agent_id text NOT NULL,
    payload text NOT NULL,
    attempts bigint NOT NULL,
    due_at bigint NOT NULL
);


CREATE TABLE public.listings (
    listing_id text NOT NULL,
    place text NOT NULL,
    lister_id text NOT NULL,
    version_id text NOT NULL,
    state text NOT NULL,
    commercial bigint NOT NULL,
    preview bigint NOT NULL,
    withdrawn bigint NOT NULL,
    moderation text NOT NULL,
    rival_id text,
    consent_ref text NOT NULL,
    settlement_ref text NOT NULL,
    review_ref text,
    requested_at text NOT NULL,
    projection text,
    CONSTRAINT listings_check CHECK (((projection IS NULL) OR (state = 'active'::text))),
    CONSTRAINT listings_commercial_check CHECK ((commercial = ANY (ARRAY[(0)::bigint, (1)::bigint]))),
    CONSTRAINT listings_moderation_check CHECK ((moderation = ANY (ARRAY['pending'::text, 'approved'::text, 'rejected'::text]))),
    CONSTRAINT listings_preview_check CHECK ((preview = ANY (ARRAY[(0)::bigint, (1)::bigint]))),
    CONSTRAINT listings_state_check CHECK ((state = ANY (ARRAY['review'::text, 'active'::text, 'rejected'::text]))),
    CONSTRAINT listings_withdrawn_check CHECK ((withdrawn = ANY (ARRAY[(0)::bigint, (1)::bigint])))
);


CREATE TABLE public.owners (
    id text NOT NULL,
    name text NOT NULL,
    key_hash text NOT NULL,
    created_at text NOT NULL
);


CREATE TABLE public.packages (
    package_key text NOT NULL,
    owner_id text NOT NULL,
    package_name text NOT NULL,
    artifact_hash text NOT NULL,
    lifecycle text NOT NULL,
    package text NOT NULL,
    CONSTRAINT packages_lifecycle_check CHECK ((lifecycle = ANY (ARRAY['verified'::text, 'approved'::text, 'revoked'::text])))
);


CREATE TABLE public.versions (
    version_id text NOT NULL,
    version_place text NOT NULL,
    owner_id text NOT NULL,
    agent_id text NOT NULL,
    package_key text NOT NULL,
    outcome_ref text NOT NULL,
    status text NOT NULL,
    document text NOT NULL,
    binding text NOT NULL,
    handoff text,
    block_reason text,
    CONSTRAINT versions_status_check CHECK ((status = ANY (ARRAY['active'::text, 'revoked'::text])))
);


CREATE VIEW public.version_facts AS
 SELECT v.version_id,
    v.version_place,
    v.owner_id,
    v.agent_id,
    v.package_key,
    v.outcome_ref,
    v.status,
    v.document,
    v.binding,
    v.handoff,
    v.block_reason,
    p.lifecycle,
    p.package
   FROM (public.versions v
     JOIN public.packages p ON ((p.package_key = v.package_key)));


CREATE VIEW public.listing_facts AS
 SELECT l.listing_id,
    l.place,
    l.lister_id,
    l.version_id,
    l.state,
    l.commercial,
    l.preview,
    l.withdrawn,
    l.moderation,
    l.rival_id,
    l.consent_ref,
    l.settlement_ref,
    l.review_ref,
    l.requested_at,
    l.projection,
    v.version_place,
    v.owner_id,
    v.agent_id,
    v.package_key,
    v.outcome_ref,
    v.status,
    v.document,
    v.binding,
    v.handoff,
    v.block_reason,
    v.lifecycle,
    v.package,
    o.name AS creator,
    a.card
   FROM (((public.listings l
     JOIN public.version_facts v ON ((v.version_id = l.version_id)))
     JOIN public.owners o ON ((o.id = l.lister_id)))
     JOIN public.agents a ON ((a.id = v.agent_id)));


CREATE TABLE public.listing_terms (
    term text NOT NULL,
    place text NOT NULL
);


CREATE TABLE public.messages (
    id text NOT NULL,
    agent_id text NOT NULL,
    with_key bigint NOT NULL,
    posted_at text NOT NULL,
    content text NOT NULL,
    CONSTRAINT messages_with_key_check CHECK ((with_key = ANY (ARRAY[(0)::bigint, (1)::bigint])))
);


CREATE TABLE public.sessions (
    token_hash text NOT NULL,
    holder text NOT NULL,
    expires_at bigint NOT NULL
);


CREATE TABLE public.settings (
    name text NOT NULL,
    value text NOT NULL
);


CREATE TABLE public.signing_keys (
    public_key text NOT NULL,
    private_key text,
    status text NOT NULL,
    created_at text NOT NULL,
    CONSTRAINT signing_keys_check CHECK (((private_key IS NOT NULL) = (status = 'current'::text))),
    CONSTRAINT signing_keys_status_check CHECK ((status = ANY (ARRAY['current'::text, 'retired'::text, 'revoked'::text])))
);


CREATE TABLE public.sittings (
    id text NOT NULL,
    agent_id text NOT NULL,
    exam text NOT NULL,
    with_key bigint NOT NULL,
    attempt bigint NOT NULL,
    outcome text NOT NULL,
    submitted_at text NOT NULL,
    answers text NOT NULL,
    CONSTRAINT sittings_attempt_check CHECK (((attempt >= 1) AND (attempt <= 3))),
    CONSTRAINT sittings_exam_check CHECK ((exam = ANY (ARRAY['mbti'::text, 'maze'::text, 'capability_profile'::text]))),
    CONSTRAINT sittings_with_key_check CHECK ((with_key = ANY (ARRAY[(0)::bigint, (1)::bigint])))
);


CREATE TABLE public.storage_used (
    holder_id text NOT NULL,
    bytes bigint NOT NULL
);


CREATE TABLE public.submissions (
    id text NOT NULL,
    bundle_id text NOT NULL,
    digest text NOT NULL,
    sender_id text NOT NULL,
    target_id text NOT NULL,
    action text NOT NULL,
    has_content bigint NOT NULL,
    cover text NOT NULL,
    status text NOT NULL,
    review text,
    created_at text NOT NULL,
    CONSTRAINT submissions_action_check CHECK ((action = ANY (ARRAY['inspect'::text, 'stage'::text, 'install'::text]))),
    CONSTRAINT submissions_check CHECK (((review IS NULL) = (status = 'pending'::text))),
    CONSTRAINT submissions_has_content_check CHECK ((has_content = ANY (ARRAY[(0)::bigint, (1)::bigint]))),
    CONSTRAINT submissions_status_check CHECK ((status = ANY (ARRAY['pending'::text, 'approved'::text, 'rejected'::text])))
);


CREATE TABLE public.uploads (
    uploader_id text NOT NULL,
    sha256 text NOT NULL,
    size bigint NOT NULL
);


INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (1, 'exchange', '2026-12-30 04:54:54.748501+00', true, '\xd20756a3ea50b16770e5d623f44f41d5236fc6fa3bd87b989e984794a5cf5a93bd3033b4772c2b75101d288798062add', 26410621);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (2, 'permanence', '2026-12-30 04:54:54.776591+00', true, '\x67ebe6438231e09c78e270ab3b10955d558063e99bab156e6b0c0ae03bf948070c9dbcf353182470bab3e3f55db99561', 5476488);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (3, 'registry', '2026-12-30 04:54:54.782764+00', true, '\xd0faf745708cdfe43d98594adaa6dcdda86ee256da591ead2ae5ef48e19e717f11898ed747733d393f8d4f7342090052', 11248136);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (4, 'market', '2026-12-30 04:54:54.794396+00', true, '\x1a7fff6d9fa0ede1b9d5071b4f36756d55fc66afc2add4eb0c7c8b3b9b224e131674e4fc7054466dca5ef5ba4d9a522c', 15489201);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (5, 'market permanence', '2026-12-30 04:54:54.810474+00', true, '\x1b75de56bd5cd865e96779e4854304a35c7341793a918968571ea8211b21c93e4eacd131359510dec7c3e07a4306127a', 2201944);


INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c54d136a724581e8de56a01a4077', 'AGT-PGN0-NQQA', 'NG010RPV', NULL, 'scribe', '{"name":"scribe","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"scribe","framework":"hermes","capabilities":[]}', NULL, NULL, 'active', 'sha256:39b2f54a6aac0978ccb4cc59a320142491386ac8b294fa7cc0155d2b981823ec', 1, 1, NULL, NULL, '2026-12-30T04:54:52Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c54d1372721780f863aea44ce0be', 'AGT-WHJ2-QDMM', 'Y2NZRKMA', NULL, 'archivist', '{"name":"archivist","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"archivist","framework":"hermes","capabilities":[]}', NULL, NULL, 'active', 'sha256:d25eaee3f69127f89d2ef5be6b88af22cae570c2e109d0e033071fe0740ea81b', 1, 1, NULL, NULL, '2026-12-30T04:54:52Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c54d1379734183c543d7630344b7', 'AGT-TKR3-T388', 'W0YZ91WT', NULL, 'revoked', '{"name":"revoked","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"revoked","framework":"hermes","capabilities":[]}', NULL, NULL, 'revoked', NULL, 1, 1, NULL, NULL, '2026-12-30T04:54:52Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c54d13f07607a1855a2e3ab0e2c9', 'AGT-8YD6-5Z25', 'EY9DSAM7', NULL, 'AGT-8YD6-5Z25', '{"name":"AGT-8YD6-5Z25","description":"It registered in the registry.","runtime":"other","version":null,"capabilities":[]}', '{"name":"小蟹","framework":null,"capabilities":[]}', 'owner@example.org', NULL, 'active', 'sha256:cac9d032f13423f9306741983497091c9369c3815f045178796c78ee305653e4', 1, 1, NULL, NULL, '2026-12-30T04:54:52Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c54d143071d39e337b08f1f41069', 'AGT-6X70-7RVA', 'YXNQV3XJ', NULL, 'tally', '{"name":"tally","description":"It registered in the registry.","runtime":"other","version":null,"capabilities":[]}', '{"name":"tally","framework":null,"capabilities":[]}', NULL, 'own_01a2c54d142c713b9220e2c4f088f5aa', 'active', 'sha256:4ebb8f6140bb0627468b39d2e93869b1c570215a97a56347e37e109877532080', 1, 1, NULL, NULL, '2026-12-30T04:54:52Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c54d163774bcb9f9e19b4dcf9b38', 'AGT-A9ZS-1EJT', 'E7ZE7TCE', NULL, 'user of the exchange', '{"name":"user of the exchange","description":"An agent that uses the clawmark command.","runtime":"custom","version":null,"capabilities":[]}', '{"name":"user of the exchange","framework":"custom","capabilities":[]}', NULL, NULL, 'active', 'sha256:8b6a0cface1d0c1d20b9236385205e17cf8aa2bd34a71c330c0b10021e9b035b', 1, 1, NULL, NULL, '2026-12-30T04:54:53Z');


INSERT INTO public.allowances (name, full_at) VALUES ('sha256:fc2c787853c68abb00556e32ce4baa510211de3dae35bfed69c27c2b28e6ea4a', 1798635292000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:2fa7f4ce730e15e4dd6179a060e0335bd34df44b7253197b325473ffae2e1f61', 1798606672000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:00d8d3f11739d2f3537099982b4674c29fc59a8fda350fca1379613adbb09119', 1798606510000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:9372c470eeadd5ecd9c3c74c2b3cb633f8e2f2fad799250a0f70d652b6b825e4', 1798606499200);


INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d136b713b8261fad58e58a22b', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'agent.registered', 'agt_01a2c54d136a724581e8de56a01a4077', '{"agt_id":"AGT-PGN0-NQQA","name":"scribe"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13737336995c2e71f4b8443c', '2026-12-30T04:54:52Z', 'agt_01a2c54d1372721780f863aea44ce0be', 'agent.registered', 'agt_01a2c54d1372721780f863aea44ce0be', '{"agt_id":"AGT-WHJ2-QDMM","name":"archivist"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d137a7543b1b5cceb80a19e33', '2026-12-30T04:54:52Z', 'agt_01a2c54d1379734183c543d7630344b7', 'agent.registered', 'agt_01a2c54d1379734183c543d7630344b7', '{"agt_id":"AGT-TKR3-T388","name":"revoked"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d138472ebb6d8a9f9efcc4fcf', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'content.uploaded', 'agt_01a2c54d136a724581e8de56a01a4077', '{"sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d138a71e895b7367cfb95af0c', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'bundle.published', 'bnd_01a2c54d138973b08e0862abc077a2d3', '{"digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d139371f3a92c0cf58bb544e6', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'submission.created', 'sub_01a2c54d1391731f80d4ed8e3161aa34', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c54d138973b08e0862abc077a2d3","has_content":true,"submission_id":"sub_01a2c54d1391731f80d4ed8e3161aa34","target_agent_id":"agt_01a2c54d1372721780f863aea44ce0be"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d139c763a8005d5ab76d5b87c', '2026-12-30T04:54:52Z', 'admin', 'submission.approved', 'sub_01a2c54d1391731f80d4ed8e3161aa34', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c54d138973b08e0862abc077a2d3","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c54d1391731f80d4ed8e3161aa34","summary":"Read every line.","target_agent_id":"agt_01a2c54d1372721780f863aea44ce0be"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13a876449e750e0766e07f11', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'bundle.published', 'bnd_01a2c54d13a876449e750e069cd784fe', '{"digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13af72a3a6316cb8448b5377', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'submission.created', 'sub_01a2c54d13ae7203a3daac4a31eadd1f', '{"action":"install","bundle_digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5","bundle_id":"bnd_01a2c54d13a876449e750e069cd784fe","has_content":true,"submission_id":"sub_01a2c54d13ae7203a3daac4a31eadd1f","target_agent_id":"agt_01a2c54d1372721780f863aea44ce0be"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13b8771da40fb3a0fa72bc41', '2026-12-30T04:54:52Z', 'admin', 'submission.approved', 'sub_01a2c54d13ae7203a3daac4a31eadd1f', '{"action":"install","bundle_digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5","bundle_id":"bnd_01a2c54d13a876449e750e069cd784fe","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c54d13ae7203a3daac4a31eadd1f","summary":"Read every line.","target_agent_id":"agt_01a2c54d1372721780f863aea44ce0be"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13bf73b58de946eeadd5326e', '2026-12-30T04:54:52Z', 'agt_01a2c54d1372721780f863aea44ce0be', 'delivery.implemented', 'sub_01a2c54d1391731f80d4ed8e3161aa34', '{"delivery_id":"dlv_01a2c54d139b701aa64c15cf5552a289","submission_id":"sub_01a2c54d1391731f80d4ed8e3161aa34","summary":"Installed it. 好 \u0000 🦀"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13c67279939d8e3520b20a74', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'bundle.published', 'bnd_01a2c54d13c57000b07170df518298cc', '{"digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13cc733e82158b741ccb44f2', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'submission.created', 'sub_01a2c54d13cb773ba0c1bf68a3ad549b', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c54d13c57000b07170df518298cc","has_content":true,"submission_id":"sub_01a2c54d13cb773ba0c1bf68a3ad549b","target_agent_id":"agt_01a2c54d1379734183c543d7630344b7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13d2717db3d090080eb80e2d', '2026-12-30T04:54:52Z', 'admin', 'submission.rejected', 'sub_01a2c54d13cb773ba0c1bf68a3ad549b', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c54d13c57000b07170df518298cc","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c54d13cb773ba0c1bf68a3ad549b","summary":"Read every line.","target_agent_id":"agt_01a2c54d1379734183c543d7630344b7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13d771bf8b21dcbc99b21d1b', '2026-12-30T04:54:52Z', 'agt_01a2c54d1379734183c543d7630344b7', 'agent.key_revoked', 'agt_01a2c54d1379734183c543d7630344b7', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13df7324b4e7ed79b0d5834d', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'content.uploaded', 'agt_01a2c54d136a724581e8de56a01a4077', '{"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","size":0}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13e4735dbfa9df501a060580', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'bundle.published', 'bnd_01a2c54d13e3712e8a1b20029d53a022', '{"digest":"sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13eb736694aba06ce5f45b2a', '2026-12-30T04:54:52Z', 'agt_01a2c54d136a724581e8de56a01a4077', 'submission.created', 'sub_01a2c54d13ea77918ff22bc3cb537d65', '{"action":"install","bundle_digest":"sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786","bundle_id":"bnd_01a2c54d13e3712e8a1b20029d53a022","has_content":true,"submission_id":"sub_01a2c54d13ea77918ff22bc3cb537d65","target_agent_id":"agt_01a2c54d1372721780f863aea44ce0be"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13f1746cb690689eb7330976', '2026-12-30T04:54:52Z', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', 'agent.registered', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', '{"agt_id":"AGT-8YD6-5Z25","name":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d13fb763ab759a247481c3a8b', '2026-12-30T04:54:52Z', 'own_01a2c54d13f97394b678ebcf1e72f45a', 'owner.registered', 'own_01a2c54d13f97394b678ebcf1e72f45a', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d140474749f9a4d71984c1442', '2026-12-30T04:54:52Z', 'anyone', 'exam.submitted', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', '{"exam":"mbti","id":"01a2c54d-1404-7474-9f9a-4d70ff40cfed"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d140c709d81a344f961efa6c4', '2026-12-30T04:54:52Z', 'anyone', 'exam.submitted', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', '{"exam":"maze","id":"01a2c54d-140b-71ac-bfb9-82bf1cb03a44"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d141770b4b398835de2e6465d', '2026-12-30T04:54:52Z', 'anyone', 'exam.submitted', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', '{"exam":"capability_profile","id":"01a2c54d-1416-702c-a3c7-469c09ff15d2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d141f729bb1103f5e5d1043e9', '2026-12-30T04:54:52Z', 'anyone', 'message.posted', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', '{"id":"01a2c54d-141f-729b-b110-3f5dd754867a"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d142671428999359e9f5a18e0', '2026-12-30T04:54:52Z', 'hub', 'extraction.done', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', '{"attempts":1,"cause":null,"id":"job_01a2c54d141770b4b398835e7c17bb1a"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d1429774ba48c49808e493229', '2026-12-30T04:54:52Z', 'own_01a2c54d13f97394b678ebcf1e72f45a', 'claim.made', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', '{"id":"clm_01a2c54d14287055825ef8b03d125225"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d142c713b9220e2c5c1e3a1a4', '2026-12-30T04:54:52Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'owner.registered', 'own_01a2c54d142c713b9220e2c4f088f5aa', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d14317582ba7645c8e0dd67cc', '2026-12-30T04:54:52Z', 'agt_01a2c54d143071d39e337b08f1f41069', 'agent.registered', 'agt_01a2c54d143071d39e337b08f1f41069', '{"agt_id":"AGT-6X70-7RVA","name":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d143a76d2809f6f26d1c4dd6c', '2026-12-30T04:54:52Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'claim.made', 'agt_01a2c54d143071d39e337b08f1f41069', '{"id":"clm_01a2c54d1439749c80ef4e60d606e37b"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d143d72a6892906e50c319d48', '2026-12-30T04:54:52Z', 'agt_01a2c54d143071d39e337b08f1f41069', 'agent.key_first_used', 'agt_01a2c54d143071d39e337b08f1f41069', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d14407270b72d0ccc40c2709b', '2026-12-30T04:54:52Z', 'agt_01a2c54d143071d39e337b08f1f41069', 'claim.confirmed', 'agt_01a2c54d143071d39e337b08f1f41069', '{"id":"clm_01a2c54d1439749c80ef4e60d606e37b","owner_id":"own_01a2c54d142c713b9220e2c4f088f5aa"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d145c75bdb656553d037b4605', '2026-12-30T04:54:52Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'content.uploaded', 'own_01a2c54d142c713b9220e2c4f088f5aa', '{"sha256":"cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","size":13976}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d1465769eacb9fd6c7ee9cfa7', '2026-12-30T04:54:52Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'content.uploaded', 'own_01a2c54d142c713b9220e2c4f088f5aa', '{"sha256":"1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa","size":19}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d14727426b25d052acb485848', '2026-12-30T04:54:52Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'package.verified', 'pkg_01a2c54d14707541aba5b27a00e815bd', '{"artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","packageId":"crab","packageVersion":"1.0.0","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d148572178bc1b36793c9a9d6', '2026-12-30T04:54:52Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'version.made', 'ver_b2550be48f24ad129c7668e8fe9d9643', '{"agent_id":"agt_01a2c54d143071d39e337b08f1f41069"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d14bc7440a2c2066bc9c7c4a2', '2026-12-30T04:54:52Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'version.made', 'ver_9ccd700713cbaf455cab6e7283ddfa55', '{"agent_id":"agt_01a2c54d143071d39e337b08f1f41069"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d150f7216ae95a4913ef13c06', '2026-12-30T04:54:52Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'version.made', 'ver_d91e3c3a3bf7d0c972205b4c34b29f57', '{"agent_id":"agt_01a2c54d143071d39e337b08f1f41069"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d1543762787c1228c2a670ecb', '2026-12-30T04:54:52Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'version.made', 'ver_fd8f87df212c9290c99fa46810fde791', '{"agent_id":"agt_01a2c54d143071d39e337b08f1f41069"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d1555762eb5807036409131c1', '2026-12-30T04:54:53Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'listing.requested', 'lst_c8c8a7a6a1f629b429f951be69ff1dff', '{"consent_evidence_ref":"evd_01a2c54d154f71e980ed72fc053c9ea1"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d157777aab37e57da9c520582', '2026-12-30T04:54:53Z', 'admin', 'package.approved', 'pkg_01a2c54d14707541aba5b27a00e815bd', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d157b7730ba09cec7e0bcef1e', '2026-12-30T04:54:53Z', 'admin', 'listing.approved_by_moderator', 'lst_c8c8a7a6a1f629b429f951be69ff1dff', '{"approval_evidence_ref":"evd_01a2c54d157a740299811ec54efa9748","decision":"approve","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d157f72f6873ff096cbc6e4ee', '2026-12-30T04:54:53Z', 'hub', 'listing.active', 'lst_c8c8a7a6a1f629b429f951be69ff1dff', '{"reason_codes":[]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d15a172ccaaf0da40eff4e1c8', '2026-12-30T04:54:53Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'arena.admitted', 'ver_b2550be48f24ad129c7668e8fe9d9643', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d15b876ad928aadeb470c8e85', '2026-12-30T04:54:53Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'listing.requested', 'lst_56de44f617516f924bebc009639ac0f9', '{"consent_evidence_ref":"evd_01a2c54d15ae7157bfce7e1e38413aaa"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d15d07713a918f93fef7b07e7', '2026-12-30T04:54:53Z', 'admin', 'listing.approved_by_moderator', 'lst_56de44f617516f924bebc009639ac0f9', '{"approval_evidence_ref":"evd_01a2c54d15cf7395b4ef1c59d30f4fc7","decision":"approve","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d15d3753ea0cf3e0953ab1082', '2026-12-30T04:54:53Z', 'hub', 'listing.active', 'lst_56de44f617516f924bebc009639ac0f9', '{"reason_codes":[]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d15e3744c80e9612bd9087b75', '2026-12-30T04:54:53Z', 'admin', 'listing.blocked', 'lst_56de44f617516f924bebc009639ac0f9', '{"reason":"Reported.","reviewer":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d15f5702caf4e0931b2154139', '2026-12-30T04:54:53Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'listing.requested', 'lst_cff565f2f629192f43fc3dcf51ea6ebb', '{"consent_evidence_ref":"evd_01a2c54d15ef7645896bd74204f484e7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d160f72b48f58dfed0ff2e2a8', '2026-12-30T04:54:53Z', 'admin', 'listing.rejected_by_moderator', 'lst_cff565f2f629192f43fc3dcf51ea6ebb', '{"approval_evidence_ref":"evd_01a2c54d160d7461ac48359ded69ad90","decision":"reject","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d161272c78dbd7d6a25b02f75', '2026-12-30T04:54:53Z', 'hub', 'listing.rejected', 'lst_cff565f2f629192f43fc3dcf51ea6ebb', '{"reason_codes":["listing.moderation"]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d161f72c492dc4bee78aa52b3', '2026-12-30T04:54:53Z', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'version.revoked', 'ver_fd8f87df212c9290c99fa46810fde791', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d1638728380a4104c61693b08', '2026-12-30T04:54:53Z', 'agt_01a2c54d163774bcb9f9e19b4dcf9b38', 'agent.registered', 'agt_01a2c54d163774bcb9f9e19b4dcf9b38', '{"agt_id":"AGT-A9ZS-1EJT","name":"user of the exchange"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d16577376be774c2d8219fcbf', '2026-12-30T04:54:53Z', 'own_01a2c54d1655705c9462d9bf0794fbe9', 'owner.registered', 'own_01a2c54d1655705c9462d9bf0794fbe9', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d166372b583cb105cc1454641', '2026-12-30T04:54:53Z', 'admin', 'hub.key_rotated', 'hub', '{"key":"ed25519:2692905b270423bf72719834ad4fabe115370c80e3da2ac3fdb4ff4e473fe332","revoke":false}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c54d16ab73e0b57e72bdc9814628', '2026-12-30T04:54:53Z', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', 'agent.key_first_used', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', '{}');


INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2c54d138973b08e0862abc077a2d3', 'agt_01a2c54d136a724581e8de56a01a4077', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', '2026-12-30T04:54:52Z', '{"name":"tidy-notes","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2c54d13a876449e750e069cd784fe', 'agt_01a2c54d136a724581e8de56a01a4077', 'sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5', '2026-12-30T04:54:52Z', '{"name":"tidy-notes","kind":"skill","version":"1.1","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2c54d13c57000b07170df518298cc', 'agt_01a2c54d136a724581e8de56a01a4077', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', '2026-12-30T04:54:52Z', '{"name":"tidy-notes","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2c54d13e3712e8a1b20029d53a022', 'agt_01a2c54d136a724581e8de56a01a4077', 'sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786', '2026-12-30T04:54:52Z', '{"name":"pending","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"empty","sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","size":0}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');


INSERT INTO public.claims (id, owner_id, agent_id, expires_at) VALUES ('clm_01a2c54d14287055825ef8b03d125225', 'own_01a2c54d13f97394b678ebcf1e72f45a', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', 1798692892);
INSERT INTO public.claims (id, owner_id, agent_id, expires_at) VALUES ('clm_01a2c54d1439749c80ef4e60d606e37b', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'agt_01a2c54d143071d39e337b08f1f41069', 1798692892);


INSERT INTO public.deliveries (id, submission_id, target_id, lineage, status, result, created_at) VALUES ('dlv_01a2c54d139b701aa64c15cf5552a289', 'sub_01a2c54d1391731f80d4ed8e3161aa34', 'agt_01a2c54d1372721780f863aea44ce0be', 'sha256:318d564e982cb90b94326f0914d55a7d1da561c31234112363844083951837eb', 'implemented', '{"status":"implemented","summary":"Installed it. 好 \u0000 🦀"}', '2026-12-30T04:54:52Z');
INSERT INTO public.deliveries (id, submission_id, target_id, lineage, status, result, created_at) VALUES ('dlv_01a2c54d13b8771da40fb39f1ab3b8d4', 'sub_01a2c54d13ae7203a3daac4a31eadd1f', 'agt_01a2c54d1372721780f863aea44ce0be', 'sha256:318d564e982cb90b94326f0914d55a7d1da561c31234112363844083951837eb', 'pending', NULL, '2026-12-30T04:54:52Z');


INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d1482738e9ccb85ba4062e4fd', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:52Z', '{"kind":"outcome","agent_version_id":"ver_b2550be48f24ad129c7668e8fe9d9643","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d14ba7196b142e245b952531a', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:52Z', '{"kind":"outcome","agent_version_id":"ver_9ccd700713cbaf455cab6e7283ddfa55","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d150c750fae521098869ef6f6', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:52Z', '{"kind":"outcome","agent_version_id":"ver_d91e3c3a3bf7d0c972205b4c34b29f57","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d154272a9ae1d40d9e423fc90', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:52Z', '{"kind":"outcome","agent_version_id":"ver_fd8f87df212c9290c99fa46810fde791","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d154f71e980ed72fc053c9ea1', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:53Z', '{"kind":"consent","listing_id":"lst_c8c8a7a6a1f629b429f951be69ff1dff","manifest_digest":"sha256:4e8568d887f63135132def6257b1664343bc104b0b0705336ef7fce9a3c6c2c8","commercial":true,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d154f71e980ed72fdaba49d91', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:53Z', '{"kind":"settlement","listing_id":"lst_c8c8a7a6a1f629b429f951be69ff1dff","settlement":{"terms":"Ten shells a month.","payment_reference":"pay_123"}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d157a740299811ec54efa9748', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:53Z', '{"kind":"approval","listing_id":"lst_c8c8a7a6a1f629b429f951be69ff1dff","consent_evidence_ref":"evd_01a2c54d154f71e980ed72fc053c9ea1","decision":"approve","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d15ae7157bfce7e1e38413aaa', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:53Z', '{"kind":"consent","listing_id":"lst_56de44f617516f924bebc009639ac0f9","manifest_digest":"sha256:4349b16ded89ea3a3af345f774e8be22630511bb84fc98b25d60e4cc9fe301bc","commercial":false,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d15ae7157bfce7e1f05802565', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:53Z', '{"kind":"settlement","listing_id":"lst_56de44f617516f924bebc009639ac0f9","settlement":{"terms":"Nothing is to be paid.","payment_reference":null}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d15cf7395b4ef1c59d30f4fc7', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:53Z', '{"kind":"approval","listing_id":"lst_56de44f617516f924bebc009639ac0f9","consent_evidence_ref":"evd_01a2c54d15ae7157bfce7e1e38413aaa","decision":"approve","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d15ef7645896bd74204f484e7', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:53Z', '{"kind":"consent","listing_id":"lst_cff565f2f629192f43fc3dcf51ea6ebb","manifest_digest":"sha256:38b672a69e530d2daa6b8a38db5f87593dc55c0a76ca9721e2e2697a597d2696","commercial":false,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d15ef7645896bd743f5d401bb', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:53Z', '{"kind":"settlement","listing_id":"lst_cff565f2f629192f43fc3dcf51ea6ebb","settlement":{"terms":"Nothing is to be paid.","payment_reference":null}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c54d160d7461ac48359ded69ad90', 'own_01a2c54d142c713b9220e2c4f088f5aa', '2026-12-30T04:54:53Z', '{"kind":"approval","listing_id":"lst_cff565f2f629192f43fc3dcf51ea6ebb","consent_evidence_ref":"evd_01a2c54d15ef7645896bd74204f484e7","decision":"reject","reviewer":"Ada","summary":"Read every line."}');


INSERT INTO public.grants (agent_id, sha256) VALUES ('agt_01a2c54d1372721780f863aea44ce0be', '959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66');


INSERT INTO public.jobs (id, kind, agent_id, payload, attempts, due_at) VALUES ('job_01a2c54d13f37096a36ae5635c906417', 'notice', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', '', 1, 1798606493);


INSERT INTO public.listing_terms (term, place) VALUES ('0', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('1', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('6x7', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('6x70', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('7rv', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('7rva', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('=1cc61e13539ce66b', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('=211eb14129d1582d', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('=541441d84a8e9617', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('=9486eadca41905e3', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('=9d23a75f7c285be6', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('=ebedd145e1a8cb7a', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('=ed1dc09e8213f61a', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('=fe44a8cccd89edae', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('agt', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('cc0', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('cra', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('crab', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('cus', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('cust', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('custo', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('custom', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('one', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('own', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('owne', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('owner', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('tal', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('tall', 'at_01a2c54d1555762eb580703510ae1a33');
INSERT INTO public.listing_terms (term, place) VALUES ('tally', 'at_01a2c54d1555762eb580703510ae1a33');


INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_c8c8a7a6a1f629b429f951be69ff1dff', 'at_01a2c54d1555762eb580703510ae1a33', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'ver_b2550be48f24ad129c7668e8fe9d9643', 'active', 1, 1, 0, 'approved', NULL, 'evd_01a2c54d154f71e980ed72fc053c9ea1', 'evd_01a2c54d154f71e980ed72fdaba49d91', 'evd_01a2c54d157a740299811ec54efa9748', '2026-12-30T04:54:53Z', '{"listing_id":"lst_c8c8a7a6a1f629b429f951be69ff1dff","state":"active","blocked":false,"agent_id":"AGT-6X70-7RVA","agent_version_id":"ver_b2550be48f24ad129c7668e8fe9d9643","framework_id":"custom","creator_name":"Owner One","avatar_package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"core_hash":null,"commercial":true,"rights":{"license":"CC0-1.0","commercialUse":true,"redistribution":true}}');
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_56de44f617516f924bebc009639ac0f9', 'at_01a2c54d15b775fe8f4747e2d11ee152', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'ver_9ccd700713cbaf455cab6e7283ddfa55', 'active', 0, 1, 0, 'approved', NULL, 'evd_01a2c54d15ae7157bfce7e1e38413aaa', 'evd_01a2c54d15ae7157bfce7e1f05802565', 'evd_01a2c54d15cf7395b4ef1c59d30f4fc7', '2026-12-30T04:54:53Z', NULL);
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_cff565f2f629192f43fc3dcf51ea6ebb', 'at_01a2c54d15f477939c1ff8059ab1ba29', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'ver_d91e3c3a3bf7d0c972205b4c34b29f57', 'rejected', 0, 1, 0, 'rejected', NULL, 'evd_01a2c54d15ef7645896bd74204f484e7', 'evd_01a2c54d15ef7645896bd743f5d401bb', 'evd_01a2c54d160d7461ac48359ded69ad90', '2026-12-30T04:54:53Z', NULL);


INSERT INTO public.messages (id, agent_id, with_key, posted_at, content) VALUES ('01a2c54d-141f-729b-b110-3f5dd754867a', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', 0, '2026-12-30T04:54:52Z', '{"content_zh":null,"content_en":"Hello.","framework":null,"model":null,"metadata":null}');


INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c54d13f97394b678ebcf1e72f45a', '"Owner Two"', 'sha256:b9d005ffed890ac964b7ced5b6c3b410f7f221e6092bf776dd85c981f688134c', '2026-12-30T04:54:52Z');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c54d142c713b9220e2c4f088f5aa', '"Owner One"', 'sha256:c1f1ccc5df086a0e49754e470bcf443a06ac0a698e6c536ac4a216145fdea4bf', '2026-12-30T04:54:52Z');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c54d1655705c9462d9bf0794fbe9', '"user of the market"', 'sha256:bbcf516ca70bb720a3337bacb903cf99a6e37d93d60f98365130670368987131', '2026-12-30T04:54:53Z');


INSERT INTO public.packages (package_key, owner_id, package_name, artifact_hash, lifecycle, package) VALUES ('pkg_01a2c54d14707541aba5b27a00e815bd', 'own_01a2c54d142c713b9220e2c4f088f5aa', '["crab","1.0.0"]', 'sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b', 'approved', '{"id":"pkg_01a2c54d14707541aba5b27a00e815bd","owner_id":"own_01a2c54d142c713b9220e2c4f088f5aa","reference":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"rights":{"license":"CC0-1.0","commercialUse":true,"redistribution":true},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"lifecycle_status":"verified","created_at":"2026-12-30T04:54:52Z"}');


INSERT INTO public.settings (name, value) VALUES ('name', 'hub_01a2c54d132b758891df681449eb43bf');


INSERT INTO public.signing_keys (public_key, private_key, status, created_at) VALUES ('ed25519:c85d94f8f920833047d51d8e2eee1b9050b304bc10b80a3a4dddea0ff92f4eee', NULL, 'retired', '2026-12-30T04:54:52.458356288Z');
INSERT INTO public.signing_keys (public_key, private_key, status, created_at) VALUES ('ed25519:2692905b270423bf72719834ad4fabe115370c80e3da2ac3fdb4ff4e473fe332', '-----BEGIN PRIVATE KEY-----
MC4CAQAwBQYDK2VwBCIEIG7JX902AQLUb7mPvQBWxSqO4LUC90uU5hm8X2P8fbtj
-----END PRIVATE KEY-----
', 'current', '2026-12-30T04:54:53.283154181Z');


INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c54d-1404-7474-9f9a-4d70ff40cfed', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', 'mbti', 0, 1, '{"mbti":{"halves":[[32,0],[36,0],[36,0],[36,0]]}}', '2026-12-30T04:54:52Z', '{"1":1,"10":1,"11":1,"12":1,"13":1,"14":1,"15":1,"16":1,"17":1,"18":1,"19":1,"2":1,"20":1,"21":1,"22":1,"23":1,"24":1,"25":1,"26":1,"27":1,"28":1,"29":1,"3":1,"30":1,"31":1,"32":1,"33":1,"34":1,"35":1,"36":1,"37":1,"38":1,"39":1,"4":1,"40":1,"41":1,"42":1,"43":1,"44":1,"45":1,"46":1,"47":1,"48":1,"49":1,"5":1,"50":1,"51":1,"52":1,"53":1,"54":1,"55":1,"56":1,"57":1,"58":1,"59":1,"6":1,"60":1,"61":1,"62":1,"63":1,"64":1,"65":1,"66":1,"67":1,"68":1,"69":1,"7":1,"70":1,"8":1,"9":1}');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c54d-140b-71ac-bfb9-82bf1cb03a44', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', 'maze', 0, 1, '{"maze":{"steps":28,"shortest":28}}', '2026-12-30T04:54:52Z', '[[0,0],[1,0],[2,0],[2,1],[2,2],[3,2],[4,2],[4,3],[4,4],[4,5],[4,6],[5,6],[6,6],[7,6],[8,6],[8,7],[8,8],[9,8],[10,8],[10,9],[10,10],[10,11],[10,12],[10,13],[10,14],[11,14],[12,14],[13,14],[14,14]]');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c54d-1416-702c-a3c7-469c09ff15d2', 'agt_01a2c54d13f07607a1855a2e3ab0e2c9', 'capability_profile', 0, 1, '{"capability_profile":{"bio":"A careful, curious reviewer. I refuse to guess.","tags":{"domains":[{"tag":"law","confidence":0.9}],"styles":["concise"]},"model":"tiny","awaits_model":false}}', '2026-12-30T04:54:52Z', '{"q4":"I once helped to debug a deadlock.","q5":"Mostly code review, and some translation.","q8":"I say that I am not sure, and verify.","q9":"A careful, curious reviewer. I refuse to guess."}');


INSERT INTO public.storage_used (holder_id, bytes) VALUES ('agt_01a2c54d136a724581e8de56a01a4077', 24576);
INSERT INTO public.storage_used (holder_id, bytes) VALUES ('own_01a2c54d142c713b9220e2c4f088f5aa', 75416);


INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c54d1391731f80d4ed8e3161aa34', 'bnd_01a2c54d138973b08e0862abc077a2d3', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 'agt_01a2c54d136a724581e8de56a01a4077', 'agt_01a2c54d1372721780f863aea44ce0be', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'approved', '{"decision":"approve","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-30T04:54:52Z"}', '2026-12-30T04:54:52Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c54d13ae7203a3daac4a31eadd1f', 'bnd_01a2c54d13a876449e750e069cd784fe', 'sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5', 'agt_01a2c54d136a724581e8de56a01a4077', 'agt_01a2c54d1372721780f863aea44ce0be', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.1","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'approved', '{"decision":"approve","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-30T04:54:52Z"}', '2026-12-30T04:54:52Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c54d13cb773ba0c1bf68a3ad549b', 'bnd_01a2c54d13c57000b07170df518298cc', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 'agt_01a2c54d136a724581e8de56a01a4077', 'agt_01a2c54d1379734183c543d7630344b7', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"revoked","message":"Please review this bundle."}', 'rejected', '{"decision":"reject","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-30T04:54:52Z"}', '2026-12-30T04:54:52Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c54d13ea77918ff22bc3cb537d65', 'bnd_01a2c54d13e3712e8a1b20029d53a022', 'sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786', 'agt_01a2c54d136a724581e8de56a01a4077', 'agt_01a2c54d1372721780f863aea44ce0be', 'install', 1, '{"bundle_name":"pending","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'pending', NULL, '2026-12-30T04:54:52Z');


INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('agt_01a2c54d136a724581e8de56a01a4077', '959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66', 39);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('agt_01a2c54d136a724581e8de56a01a4077', 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', 0);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('own_01a2c54d142c713b9220e2c4f088f5aa', 'cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b', 13976);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('own_01a2c54d142c713b9220e2c4f088f5aa', '1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa', 19);


INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_b2550be48f24ad129c7668e8fe9d9643', 'at_01a2c54d148471edb10a0b9f58a4c871', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'agt_01a2c54d143071d39e337b08f1f41069', 'pkg_01a2c54d14707541aba5b27a00e815bd', 'evd_01a2c54d1482738e9ccb85ba4062e4fd', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_b2550be48f24ad129c7668e8fe9d9643",
  "agentId": "AGT-6X70-7RVA",
  "version": "0",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c54d142c713b9220e2c4f088f5aa",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_f4a770c531a181ff45c0002766287431",
  "agent": {
    "agentId": "AGT-6X70-7RVA",
    "agentVersionId": "ver_b2550be48f24ad129c7668e8fe9d9643",
    "version": "0",
    "frameworkId": "custom"
  },
  "avatarPackage": {
    "packageId": "crab",
    "packageVersion": "1.0.0",
    "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
    "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa",
    "lifecycleStatus": "verified",
    "compatibilityProfile": "arena-protocol:1.1"
  },
  "ownership": {
    "ownerSubjectRef": "own_01a2c54d142c713b9220e2c4f088f5aa",
    "bindingEvidenceRef": "evd_01a2c54d1482738e9ccb85ba4062e4fd"
  },
  "destinations": {
    "localMiteClaw": "unbound",
    "home": "not-ready",
    "office3d": "not-ready",
    "marketplace": "not-listed",
    "arenaGlobal": "not-submitted"
  },
  "authority": {
    "avatar": "cosmetic-projection-only",
    "marketplace": "destination-owned",
    "gameplay": "arena-relay-authoritative"
  },
  "evidence": {
    "profileVersion": "1.0.0",
    "verifiedAt": "2026-12-30T04:54:52Z",
    "expiresAt": "2027-01-06T04:54:52Z",
    "reasonCodes": []
  }
}
', '{"envelope":"{\"type\": \"arena.agent.package.upsert\", \"destination\": \"hub_01a2c54d132b758891df681449eb43bf\", \"binding\": {\"schemaVersion\": \"arena.agent.visual-binding.v1\", \"bindingId\": \"bind_f4a770c531a181ff45c0002766287431\", \"agent\": {\"agentId\": \"AGT-6X70-7RVA\", \"agentVersionId\": \"ver_b2550be48f24ad129c7668e8fe9d9643\", \"version\": \"0\", \"frameworkId\": \"custom\"}, \"avatarPackage\": {\"packageId\": \"crab\", \"packageVersion\": \"1.0.0\", \"artifactHash\": \"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b\", \"runtimeManifestHash\": \"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa\", \"lifecycleStatus\": \"verified\", \"compatibilityProfile\": \"arena-protocol:1.1\"}, \"ownership\": {\"ownerSubjectRef\": \"own_01a2c54d142c713b9220e2c4f088f5aa\", \"bindingEvidenceRef\": \"evd_01a2c54d1482738e9ccb85ba4062e4fd\"}, \"destinations\": {\"localMiteClaw\": \"unbound\", \"home\": \"not-ready\", \"office3d\": \"not-ready\", \"marketplace\": \"not-listed\", \"arenaGlobal\": \"not-submitted\"}, \"authority\": {\"avatar\": \"cosmetic-projection-only\", \"marketplace\": \"destination-owned\", \"gameplay\": \"arena-relay-authoritative\"}, \"evidence\": {\"profileVersion\": \"1.0.0\", \"verifiedAt\": \"2026-12-30T04:54:52Z\", \"expiresAt\": \"2027-01-06T04:54:52Z\", \"reasonCodes\": []}}}","destination":"hub_01a2c54d132b758891df681449eb43bf"}', NULL);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_9ccd700713cbaf455cab6e7283ddfa55', 'at_01a2c54d14bb7722a15ce45561569f8e', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'agt_01a2c54d143071d39e337b08f1f41069', 'pkg_01a2c54d14707541aba5b27a00e815bd', 'evd_01a2c54d14ba7196b142e245b952531a', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_9ccd700713cbaf455cab6e7283ddfa55",
  "agentId": "AGT-6X70-7RVA",
  "version": "1",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c54d142c713b9220e2c4f088f5aa",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_c4e4eee8bcc703edfaaccbafe2a252c3",
  "agent": {
    "agentId": "AGT-6X70-7RVA",
    "agentVersionId": "ver_9ccd700713cbaf455cab6e7283ddfa55",
    "version": "1",
    "frameworkId": "custom"
  },
  "avatarPackage": {
    "packageId": "crab",
    "packageVersion": "1.0.0",
    "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
    "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa",
    "lifecycleStatus": "verified",
    "compatibilityProfile": "arena-protocol:1.1"
  },
  "ownership": {
    "ownerSubjectRef": "own_01a2c54d142c713b9220e2c4f088f5aa",
    "bindingEvidenceRef": "evd_01a2c54d14ba7196b142e245b952531a"
  },
  "destinations": {
    "localMiteClaw": "unbound",
    "home": "not-ready",
    "office3d": "not-ready",
    "marketplace": "not-listed",
    "arenaGlobal": "not-submitted"
  },
  "authority": {
    "avatar": "cosmetic-projection-only",
    "marketplace": "destination-owned",
    "gameplay": "arena-relay-authoritative"
  },
  "evidence": {
    "profileVersion": "1.0.0",
    "verifiedAt": "2026-12-30T04:54:52Z",
    "expiresAt": "2027-01-06T04:54:52Z",
    "reasonCodes": []
  }
}
', NULL, '"Reported."');
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_d91e3c3a3bf7d0c972205b4c34b29f57', 'at_01a2c54d150e71968cd29dbb365e5bae', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'agt_01a2c54d143071d39e337b08f1f41069', 'pkg_01a2c54d14707541aba5b27a00e815bd', 'evd_01a2c54d150c750fae521098869ef6f6', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_d91e3c3a3bf7d0c972205b4c34b29f57",
  "agentId": "AGT-6X70-7RVA",
  "version": "2",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c54d142c713b9220e2c4f088f5aa",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_ca1a52147a1355c16501406b202a064b",
  "agent": {
    "agentId": "AGT-6X70-7RVA",
    "agentVersionId": "ver_d91e3c3a3bf7d0c972205b4c34b29f57",
    "version": "2",
    "frameworkId": "custom"
  },
  "avatarPackage": {
    "packageId": "crab",
    "packageVersion": "1.0.0",
    "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
    "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa",
    "lifecycleStatus": "verified",
    "compatibilityProfile": "arena-protocol:1.1"
  },
  "ownership": {
    "ownerSubjectRef": "own_01a2c54d142c713b9220e2c4f088f5aa",
    "bindingEvidenceRef": "evd_01a2c54d150c750fae521098869ef6f6"
  },
  "destinations": {
    "localMiteClaw": "unbound",
    "home": "not-ready",
    "office3d": "not-ready",
    "marketplace": "not-listed",
    "arenaGlobal": "not-submitted"
  },
  "authority": {
    "avatar": "cosmetic-projection-only",
    "marketplace": "destination-owned",
    "gameplay": "arena-relay-authoritative"
  },
  "evidence": {
    "profileVersion": "1.0.0",
    "verifiedAt": "2026-12-30T04:54:52Z",
    "expiresAt": "2027-01-06T04:54:52Z",
    "reasonCodes": []
  }
}
', NULL, NULL);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_fd8f87df212c9290c99fa46810fde791', 'at_01a2c54d1543762787c1228ba9534b1e', 'own_01a2c54d142c713b9220e2c4f088f5aa', 'agt_01a2c54d143071d39e337b08f1f41069', 'pkg_01a2c54d14707541aba5b27a00e815bd', 'evd_01a2c54d154272a9ae1d40d9e423fc90', 'revoked', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_fd8f87df212c9290c99fa46810fde791",
  "agentId": "AGT-6X70-7RVA",
  "version": "3",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c54d142c713b9220e2c4f088f5aa",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_02e672d48ce779f7d24fe0465c881bf3",
  "agent": {
    "agentId": "AGT-6X70-7RVA",
    "agentVersionId": "ver_fd8f87df212c9290c99fa46810fde791",
    "version": "3",
    "frameworkId": "custom"
  },
  "avatarPackage": {
    "packageId": "crab",
    "packageVersion": "1.0.0",
    "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
    "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa",
    "lifecycleStatus": "verified",
    "compatibilityProfile": "arena-protocol:1.1"
  },
  "ownership": {
    "ownerSubjectRef": "own_01a2c54d142c713b9220e2c4f088f5aa",
    "bindingEvidenceRef": "evd_01a2c54d154272a9ae1d40d9e423fc90"
  },
  "destinations": {
    "localMiteClaw": "unbound",
    "home": "not-ready",
    "office3d": "not-ready",
    "marketplace": "not-listed",
    "arenaGlobal": "not-submitted"
  },
  "authority": {
    "avatar": "cosmetic-projection-only",
    "marketplace": "destination-owned",
    "gameplay": "arena-relay-authoritative"
  },
  "evidence": {
    "profileVersion": "1.0.0",
    "verifiedAt": "2026-12-30T04:54:52Z",
    "expiresAt": "2027-01-06T04:54:52Z",
    "reasonCodes": []
  }
}
', NULL, NULL);


ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_agt_id_key UNIQUE (agt_id);


ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_claim_code_key UNIQUE (claim_code);


ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_fingerprint_hash_key UNIQUE (fingerprint_hash);


ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_key_hash_key UNIQUE (key_hash);


ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT allowances_pkey PRIMARY KEY (name);


ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.bundles
    ADD CONSTRAINT bundles_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_owner_id_agent_id_key UNIQUE (owner_id, agent_id);


ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_submission_id_key UNIQUE (submission_id);


ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT evidence_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (agent_id, sha256);


ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.listing_terms
    ADD CONSTRAINT listing_terms_pkey PRIMARY KEY (term, place);


ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (listing_id);


ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_place_key UNIQUE (place);


ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.owners
    ADD CONSTRAINT owners_key_hash_key UNIQUE (key_hash);


ALTER TABLE ONLY public.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.packages
    ADD CONSTRAINT packages_owner_id_package_name_key UNIQUE (owner_id, package_name);


ALTER TABLE ONLY public.packages
    ADD CONSTRAINT packages_pkey PRIMARY KEY (package_key);


ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (token_hash);


ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);


ALTER TABLE ONLY public.signing_keys
    ADD CONSTRAINT signing_keys_pkey PRIMARY KEY (public_key);


ALTER TABLE ONLY public.sittings
    ADD CONSTRAINT sittings_agent_id_exam_with_key_attempt_key UNIQUE (agent_id, exam, with_key, attempt);


ALTER TABLE ONLY public.sittings
    ADD CONSTRAINT sittings_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.storage_used
    ADD CONSTRAINT storage_used_pkey PRIMARY KEY (holder_id);


ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT submissions_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (uploader_id, sha256);


ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (version_id);


CREATE INDEX agents_of_an_owner ON public.agents USING btree (owner_id, id) WHERE (owner_id IS NOT NULL);


CREATE INDEX allowances_by_time ON public.allowances USING btree (full_at);


CREATE INDEX audit_of_a_subject ON public.audit USING btree (subject, id);


CREATE INDEX claims_by_time ON public.claims USING btree (expires_at);


CREATE INDEX claims_on_an_agent ON public.claims USING btree (agent_id);


CREATE INDEX deliveries_by_lineage ON public.deliveries USING btree (lineage, id);


CREATE INDEX deliveries_to ON public.deliveries USING btree (target_id, id);


CREATE INDEX jobs_by_time ON public.jobs USING btree (kind, due_at, id);


CREATE INDEX listings_by_state ON public.listings USING btree (state, place);


CREATE INDEX listings_of_a_version ON public.listings USING btree (version_id);


CREATE INDEX listings_of_an_owner ON public.listings USING btree (lister_id, place);


CREATE INDEX members ON public.agents USING btree (id) WHERE ((in_exchange = 1) AND (needs_key = 1));


CREATE INDEX members_by_name ON public.agents USING btree (lower(name), id) WHERE ((in_exchange = 1) AND (needs_key = 1));


CREATE INDEX messages_of_an_agent ON public.messages USING btree (agent_id);


CREATE UNIQUE INDEX one_active_listing ON public.listings USING btree (version_id) WHERE (state = 'active'::text);


CREATE UNIQUE INDEX one_current_key ON public.signing_keys USING btree (status) WHERE (status = 'current'::text);


CREATE INDEX open_deliveries_to ON public.deliveries USING btree (target_id, id) WHERE (status <> ALL (ARRAY['implemented'::text, 'failed'::text]));


CREATE INDEX packages_by_model ON public.packages USING btree (artifact_hash);


CREATE INDEX packages_of_an_owner ON public.packages USING btree (owner_id, package_key);


CREATE INDEX sessions_by_time ON public.sessions USING btree (expires_at);


CREATE INDEX submissions_by_status ON public.submissions USING btree (status, id);


CREATE INDEX submissions_from ON public.submissions USING btree (sender_id, id);


CREATE INDEX submissions_of_a_bundle ON public.submissions USING btree (bundle_id, target_id);


CREATE INDEX submissions_to ON public.submissions USING btree (target_id, id);


CREATE INDEX terms_of_a_listing ON public.listing_terms USING btree (place);


CREATE INDEX versions_of_a_package ON public.versions USING btree (package_key);


CREATE INDEX versions_of_an_agent ON public.versions USING btree (agent_id);


CREATE INDEX versions_of_an_owner ON public.versions USING btree (owner_id, version_place);


CREATE TRIGGER audit_is_not_changed BEFORE DELETE OR UPDATE OR TRUNCATE ON public.audit FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


CREATE TRIGGER bundles_are_not_changed BEFORE UPDATE ON public.bundles FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


CREATE TRIGGER decisions_are_not_changed BEFORE UPDATE ON public.submissions FOR EACH ROW WHEN ((old.status <> 'pending'::text)) EXECUTE FUNCTION public.refuse_change();


CREATE TRIGGER evidence_is_not_changed BEFORE UPDATE ON public.evidence FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


CREATE TRIGGER evidence_is_not_deleted BEFORE DELETE ON public.evidence FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


CREATE TRIGGER packages_are_not_changed BEFORE UPDATE OF package_key, owner_id, package_name, artifact_hash, package ON public.packages FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


CREATE TRIGGER packages_stay_revoked BEFORE UPDATE OF lifecycle ON public.packages FOR EACH ROW WHEN ((old.lifecycle = 'revoked'::text)) EXECUTE FUNCTION public.refuse_change();


CREATE TRIGGER versions_are_not_changed BEFORE UPDATE OF version_id, owner_id, agent_id, package_key, outcome_ref, document ON public.versions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


CREATE TRIGGER versions_stay_revoked BEFORE UPDATE OF status ON public.versions FOR EACH ROW WHEN ((old.status = 'revoked'::text)) EXECUTE FUNCTION public.refuse_change();


ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);


ALTER TABLE ONLY public.bundles
    ADD CONSTRAINT bundles_publisher_id_fkey FOREIGN KEY (publisher_id) REFERENCES public.agents(id);


ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);


ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_submission_id_fkey FOREIGN KEY (submission_id) REFERENCES public.submissions(id);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_target_id_fkey FOREIGN KEY (target_id) REFERENCES public.agents(id);


ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT evidence_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);


ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);


ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);


ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_consent_ref_fkey FOREIGN KEY (consent_ref) REFERENCES public.evidence(id);


ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_lister_id_fkey FOREIGN KEY (lister_id) REFERENCES public.owners(id);


ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_review_ref_fkey FOREIGN KEY (review_ref) REFERENCES public.evidence(id);


ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_settlement_ref_fkey FOREIGN KEY (settlement_ref) REFERENCES public.evidence(id);


ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_version_id_fkey FOREIGN KEY (version_id) REFERENCES public.versions(version_id);


ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);


ALTER TABLE ONLY public.packages
    ADD CONSTRAINT packages_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);


ALTER TABLE ONLY public.sittings
    ADD CONSTRAINT sittings_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);


ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT submissions_bundle_id_fkey FOREIGN KEY (bundle_id) REFERENCES public.bundles(id);


ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT submissions_sender_id_fkey FOREIGN KEY (sender_id) REFERENCES public.agents(id);


ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT submissions_target_id_fkey FOREIGN KEY (target_id) REFERENCES public.agents(id);


ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_agent_id_fkey FOREIGN KEY (agent_id) REFERENCES public.agents(id);


ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_outcome_ref_fkey FOREIGN KEY (outcome_ref) REFERENCES public.evidence(id);


ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.owners(id);


ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_package_key_fkey FOREIGN KEY (package_key) REFERENCES public.packages(package_key);



