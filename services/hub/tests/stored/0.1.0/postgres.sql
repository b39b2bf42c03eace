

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
    size bigint NOT NULL,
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


INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (1, 'exchange', '2026-12-29 21:53:24.89235+00', true, '\x6edb668b503ab287e79c28f54a7272a94f0337677d954f7b220d99c7cada3f259d3c85dedfd85d80a9f1709337106202', 39438413);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (2, 'permanence', '2026-12-29 21:53:24.932699+00', true, '\x67ebe6438231e09c78e270ab3b10955d558063e99bab156e6b0c0ae03bf948070c9dbcf353182470bab3e3f55db99561', 5870600);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (3, 'registry', '2026-12-29 21:53:24.9389+00', true, '\xd0faf745708cdfe43d98594adaa6dcdda86ee256da591ead2ae5ef48e19e717f11898ed747733d393f8d4f7342090052', 14770862);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (4, 'market', '2026-12-29 21:53:24.954483+00', true, '\xcdb34e96920d7bff1da5b53bf0840d16550003049995d77b8a7a0a40bd5af5dd8aaaa9f8584a5f91e8d84317e27a0d73', 20749114);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (5, 'market permanence', '2026-12-29 21:53:24.975784+00', true, '\x1b75de56bd5cd865e96779e4854304a35c7341793a918968571ea8211b21c93e4eacd131359510dec7c3e07a4306127a', 1380510);


INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c3cb2bce711e986936aa756c9fe2', 'AGT-JNC7-E6MR', 'VE7CD3A6', NULL, 'scribe', '{"name":"scribe","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"scribe","framework":"hermes","capabilities":[]}', NULL, NULL, 'active', 'sha256:b2959684e31f8d3dfae4fae9b82684acf9dab30978d31c58e2b7fa84c98330d8', 1, 1, NULL, NULL, '2026-12-29T21:53:21Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c3cb2be870fda9ae8cc94f06ddd9', 'AGT-1DEV-5Y82', '97QJMFAZ', NULL, 'archivist', '{"name":"archivist","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"archivist","framework":"hermes","capabilities":[]}', NULL, NULL, 'active', 'sha256:8421f67691c4c70537ccaedee74d1761be64d335250214ef347dd014ec6471b2', 1, 1, NULL, NULL, '2026-12-29T21:53:21Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c3cb2bf677e5839fd279c21827cc', 'AGT-H6FY-1B1H', '8K41N8BE', NULL, 'revoked', '{"name":"revoked","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"revoked","framework":"hermes","capabilities":[]}', NULL, NULL, 'revoked', NULL, 1, 1, NULL, NULL, '2026-12-29T21:53:21Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c3cb2d1f7481a011258305e3e5d3', 'AGT-1AVB-NW9M', 'KECP5046', NULL, 'AGT-1AVB-NW9M', '{"name":"AGT-1AVB-NW9M","description":"It registered in the registry.","runtime":"other","version":null,"capabilities":[]}', '{"name":"小蟹","framework":null,"capabilities":[]}', 'owner@example.org', NULL, 'active', 'sha256:3f0aad038b14dedc2e1b09dadf25995f16313350ec8e9cda6c214c83300f2e5c', 1, 1, NULL, NULL, '2026-12-29T21:53:22Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c3cb2d9b70b8a4cd2528e689af51', 'AGT-H5GH-94DP', 'E0WEDJ0K', NULL, 'tally', '{"name":"tally","description":"It registered in the registry.","runtime":"other","version":null,"capabilities":[]}', '{"name":"tally","framework":null,"capabilities":[]}', NULL, 'own_01a2c3cb2d92705d87b7ea61b524de67', 'active', 'sha256:c80380c5a1aa6837b8a7995ec765b1cec2b717cab94d6de813bbd73777331111', 1, 1, NULL, NULL, '2026-12-29T21:53:22Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c3cb304772bfb21d49ced65b231c', 'AGT-FSQC-R4Z1', 'MZVEA4ZD', NULL, 'user of the exchange', '{"name":"user of the exchange","description":"An agent that uses the clawmark command.","runtime":"custom","version":null,"capabilities":[]}', '{"name":"user of the exchange","framework":"custom","capabilities":[]}', NULL, NULL, 'active', 'sha256:8026b19689bfa0602c43906b5997c2e894baebb8b385e49db8ef89971afc39ba', 1, 1, NULL, NULL, '2026-12-29T21:53:23Z');


INSERT INTO public.allowances (name, full_at) VALUES ('sha256:fc2c787853c68abb00556e32ce4baa510211de3dae35bfed69c27c2b28e6ea4a', 1798610002000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:2fa7f4ce730e15e4dd6179a060e0335bd34df44b7253197b325473ffae2e1f61', 1798581382000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:00d8d3f11739d2f3537099982b4674c29fc59a8fda350fca1379613adbb09119', 1798581220000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:9372c470eeadd5ecd9c3c74c2b3cb633f8e2f2fad799250a0f70d652b6b825e4', 1798581209200);


INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2bcf76aa8a35668c6da2c5ce', '2026-12-29T21:53:21Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'agent.registered', 'agt_01a2c3cb2bce711e986936aa756c9fe2', '{"agt_id":"AGT-JNC7-E6MR","name":"scribe"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2be9735da3055aec484cf317', '2026-12-29T21:53:21Z', 'agt_01a2c3cb2be870fda9ae8cc94f06ddd9', 'agent.registered', 'agt_01a2c3cb2be870fda9ae8cc94f06ddd9', '{"agt_id":"AGT-1DEV-5Y82","name":"archivist"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2bf7753b966e43b3133b9034', '2026-12-29T21:53:21Z', 'agt_01a2c3cb2bf677e5839fd279c21827cc', 'agent.registered', 'agt_01a2c3cb2bf677e5839fd279c21827cc', '{"agt_id":"AGT-H6FY-1B1H","name":"revoked"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2c1772b4af953e7be3d7664b', '2026-12-29T21:53:21Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'content.uploaded', 'agt_01a2c3cb2bce711e986936aa756c9fe2', '{"sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2c2173d2a9c5378564bec02e', '2026-12-29T21:53:21Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'bundle.published', 'bnd_01a2c3cb2c2070688cb1a6c96e0e5899', '{"digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2c36746689f7aa32b672fa85', '2026-12-29T21:53:21Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'submission.created', 'sub_01a2c3cb2c347047a6346a0a063bf0d0', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c3cb2c2070688cb1a6c96e0e5899","has_content":true,"submission_id":"sub_01a2c3cb2c347047a6346a0a063bf0d0","target_agent_id":"agt_01a2c3cb2be870fda9ae8cc94f06ddd9"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2c4e7034a6dd505bc6f3827e', '2026-12-29T21:53:21Z', 'admin', 'submission.approved', 'sub_01a2c3cb2c347047a6346a0a063bf0d0', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c3cb2c2070688cb1a6c96e0e5899","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c3cb2c347047a6346a0a063bf0d0","summary":"Read every line.","target_agent_id":"agt_01a2c3cb2be870fda9ae8cc94f06ddd9"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2c71704b85d455f2fb9b202e', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'bundle.published', 'bnd_01a2c3cb2c7074db969afac29d563352', '{"digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2c8373af97573009a3f78e3f', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'submission.created', 'sub_01a2c3cb2c7d77cc8cc467ebb8684ba6', '{"action":"install","bundle_digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5","bundle_id":"bnd_01a2c3cb2c7074db969afac29d563352","has_content":true,"submission_id":"sub_01a2c3cb2c7d77cc8cc467ebb8684ba6","target_agent_id":"agt_01a2c3cb2be870fda9ae8cc94f06ddd9"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2c9271d4b91c9ea68c57576c', '2026-12-29T21:53:22Z', 'admin', 'submission.approved', 'sub_01a2c3cb2c7d77cc8cc467ebb8684ba6', '{"action":"install","bundle_digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5","bundle_id":"bnd_01a2c3cb2c7074db969afac29d563352","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c3cb2c7d77cc8cc467ebb8684ba6","summary":"Read every line.","target_agent_id":"agt_01a2c3cb2be870fda9ae8cc94f06ddd9"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2c9e75d5bd16141f2e8a048e', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2be870fda9ae8cc94f06ddd9', 'delivery.implemented', 'sub_01a2c3cb2c347047a6346a0a063bf0d0', '{"delivery_id":"dlv_01a2c3cb2c4d724593091c3773e0304a","submission_id":"sub_01a2c3cb2c347047a6346a0a063bf0d0","summary":"Installed it. 好 \u0000 🦀"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2caf7764b3defd8a6426fc66', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'bundle.published', 'bnd_01a2c3cb2cac7383aea27d8ac8ef2cd6', '{"digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2cbc775ca14bd2a76d5a8b53', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'submission.created', 'sub_01a2c3cb2cbb71d1a932ed38870a0467', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c3cb2cac7383aea27d8ac8ef2cd6","has_content":true,"submission_id":"sub_01a2c3cb2cbb71d1a932ed38870a0467","target_agent_id":"agt_01a2c3cb2bf677e5839fd279c21827cc"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2ccf75aa987bb0bac53314b8', '2026-12-29T21:53:22Z', 'admin', 'submission.rejected', 'sub_01a2c3cb2cbb71d1a932ed38870a0467', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c3cb2cac7383aea27d8ac8ef2cd6","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c3cb2cbb71d1a932ed38870a0467","summary":"Read every line.","target_agent_id":"agt_01a2c3cb2bf677e5839fd279c21827cc"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2cd77770aad95c92de1de0be', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2bf677e5839fd279c21827cc', 'agent.key_revoked', 'agt_01a2c3cb2bf677e5839fd279c21827cc', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2cf777f2bec47716ddee572f', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'content.uploaded', 'agt_01a2c3cb2bce711e986936aa756c9fe2', '{"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","size":0}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2cff7174a0ba680721a870f4', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'bundle.published', 'bnd_01a2c3cb2cff7174a0ba68062b45c793', '{"digest":"sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d0e76dcb4e5c026937865cb', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'submission.created', 'sub_01a2c3cb2d0b7153afd50c4263f1c240', '{"action":"install","bundle_digest":"sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786","bundle_id":"bnd_01a2c3cb2cff7174a0ba68062b45c793","has_content":true,"submission_id":"sub_01a2c3cb2d0b7153afd50c4263f1c240","target_agent_id":"agt_01a2c3cb2be870fda9ae8cc94f06ddd9"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d20768194710a5b8b7c7c5b', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', 'agent.registered', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', '{"agt_id":"AGT-1AVB-NW9M","name":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d3e70f9b364f4044fcabbfc', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d3277c6b422a17d49641b6e', 'owner.registered', 'own_01a2c3cb2d3277c6b422a17d49641b6e', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d59753a8cbbec49bb2b1fbd', '2026-12-29T21:53:22Z', 'anyone', 'exam.submitted', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', '{"exam":"mbti","id":"01a2c3cb-2d59-753a-8cbb-ec480a292579"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d637758920bc5e781d99397', '2026-12-29T21:53:22Z', 'anyone', 'exam.submitted', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', '{"exam":"maze","id":"01a2c3cb-2d62-7783-9674-6db45585e51c"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d6f725280965d44ef4842ab', '2026-12-29T21:53:22Z', 'anyone', 'exam.submitted', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', '{"exam":"capability_profile","id":"01a2c3cb-2d6f-7252-8096-5d43a266f4d9"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d7c7774b658cb5c5f75a292', '2026-12-29T21:53:22Z', 'anyone', 'message.posted', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', '{"id":"01a2c3cb-2d7c-7774-b658-cb5bc065b15c"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d897578ac489670fea153eb', '2026-12-29T21:53:22Z', 'hub', 'extraction.done', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', '{"attempts":1,"cause":null,"id":"job_01a2c3cb2d6f725280965d456d2c2f17"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d8e704799ff58f6150b8da1', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d3277c6b422a17d49641b6e', 'claim.made', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', '{"id":"clm_01a2c3cb2d8e704799ff58f55896d861"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d9375ee9f141c9601e48f3d', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'owner.registered', 'own_01a2c3cb2d92705d87b7ea61b524de67', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2d9c73f28a7b8d19a96a51f6', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', 'agent.registered', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', '{"agt_id":"AGT-H5GH-94DP","name":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2da671dd8113915ff11e77a1', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'claim.made', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', '{"id":"clm_01a2c3cb2da671dd8113915eb981c074"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2dae778ea7099ffe01a8c967', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', 'agent.key_first_used', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2db3721992996e584bfc844c', '2026-12-29T21:53:22Z', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', 'claim.confirmed', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', '{"id":"clm_01a2c3cb2da671dd8113915eb981c074","owner_id":"own_01a2c3cb2d92705d87b7ea61b524de67"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2df2732493e57232bf09cd8c', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'content.uploaded', 'own_01a2c3cb2d92705d87b7ea61b524de67', '{"sha256":"cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","size":13976}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2e0b7671a1e2cad47fb64d9e', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'content.uploaded', 'own_01a2c3cb2d92705d87b7ea61b524de67', '{"sha256":"1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa","size":19}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2e1a73a39f971c4c0b8c534f', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'package.verified', 'pkg_01a2c3cb2e1a73a39f971c4b3a6ee9fa', '{"artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","packageId":"crab","packageVersion":"1.0.0","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2e2874af9b92f13713f5933b', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'version.made', 'ver_5d8578109c449a91cd72bceda31cc0b0', '{"agent_id":"agt_01a2c3cb2d9b70b8a4cd2528e689af51"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2e717119a61c98b13226a625', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'version.made', 'ver_619cd6e11fc5d8860b1a055d2767a3ea', '{"agent_id":"agt_01a2c3cb2d9b70b8a4cd2528e689af51"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2eb9776bae400358cbc6ee38', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'version.made', 'ver_2de02652cf092a145c99bca3fb306398', '{"agent_id":"agt_01a2c3cb2d9b70b8a4cd2528e689af51"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2f0476188858ab3f9ade09f1', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'version.made', 'ver_b8bd296335a087181fc4b4eed04da630', '{"agent_id":"agt_01a2c3cb2d9b70b8a4cd2528e689af51"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2f2175bb9f9caab01a355d23', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'listing.requested', 'lst_c288911646ea9f9c1c597b053c1262b0', '{"consent_evidence_ref":"evd_01a2c3cb2f1a7130a71370ce92593a8e"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2f4a7574821b2ec22c977942', '2026-12-29T21:53:22Z', 'admin', 'package.approved', 'pkg_01a2c3cb2e1a73a39f971c4b3a6ee9fa', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2f4d726b800ce15b3467da94', '2026-12-29T21:53:22Z', 'admin', 'listing.approved_by_moderator', 'lst_c288911646ea9f9c1c597b053c1262b0', '{"approval_evidence_ref":"evd_01a2c3cb2f4c72b5ab104aaba15808a7","decision":"approve","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2f5277018dd6b66cc1dc0f68', '2026-12-29T21:53:22Z', 'hub', 'listing.active', 'lst_c288911646ea9f9c1c597b053c1262b0', '{"reason_codes":[]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2f8270c1a18828d921013ba0', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'arena.admitted', 'ver_5d8578109c449a91cd72bceda31cc0b0', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2f9572fe891dd7a7fc4359f2', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'listing.requested', 'lst_60df93c48a9a4880422c64d6d3e24d1a', '{"consent_evidence_ref":"evd_01a2c3cb2f8e71238a241906c2789e11"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2fb171b18f76620c37be8559', '2026-12-29T21:53:22Z', 'admin', 'listing.approved_by_moderator', 'lst_60df93c48a9a4880422c64d6d3e24d1a', '{"approval_evidence_ref":"evd_01a2c3cb2fb071afa96b79c5a8def8a1","decision":"approve","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2fb6759580f77483778ba8a1', '2026-12-29T21:53:22Z', 'hub', 'listing.active', 'lst_60df93c48a9a4880422c64d6d3e24d1a', '{"reason_codes":[]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2fce7069a87f842fafa871ab', '2026-12-29T21:53:22Z', 'admin', 'listing.blocked', 'lst_60df93c48a9a4880422c64d6d3e24d1a', '{"reason":"Reported.","reviewer":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb2fdc74c384265bfe7244ca32', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'listing.requested', 'lst_3dcf6acd7b12f4a43978a5d21618d28f', '{"consent_evidence_ref":"evd_01a2c3cb2fd7767b8934cc5240854bc7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb3003740dbc1859ece4d5909c', '2026-12-29T21:53:22Z', 'admin', 'listing.rejected_by_moderator', 'lst_3dcf6acd7b12f4a43978a5d21618d28f', '{"approval_evidence_ref":"evd_01a2c3cb3003740dbc1859eb884cc26a","decision":"reject","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb30067711ad1c082d0576723c', '2026-12-29T21:53:22Z', 'hub', 'listing.rejected', 'lst_3dcf6acd7b12f4a43978a5d21618d28f', '{"reason_codes":["listing.moderation"]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb301e7686bbad12eca115c514', '2026-12-29T21:53:22Z', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'version.revoked', 'ver_b8bd296335a087181fc4b4eed04da630', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb304772bfb21d49cf3e7aca0c', '2026-12-29T21:53:23Z', 'agt_01a2c3cb304772bfb21d49ced65b231c', 'agent.registered', 'agt_01a2c3cb304772bfb21d49ced65b231c', '{"agt_id":"AGT-FSQC-R4Z1","name":"user of the exchange"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb3078711dbe96190d399994e6', '2026-12-29T21:53:23Z', 'own_01a2c3cb307473eea92345f4112946fd', 'owner.registered', 'own_01a2c3cb307473eea92345f4112946fd', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb3092732a83aa21657291c51b', '2026-12-29T21:53:23Z', 'admin', 'hub.key_rotated', 'hub', '{"key":"ed25519:22dd2fbc9b27b2629e7841391673b5c7596a9cf7493d20394b5238f14e81fba8","revoke":false}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c3cb30f27135b2e17e957cf8a2da', '2026-12-29T21:53:23Z', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', 'agent.key_first_used', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', '{}');


INSERT INTO public.bundles (id, publisher_id, digest, size, created_at, document) VALUES ('bnd_01a2c3cb2c2070688cb1a6c96e0e5899', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 412, '2026-12-29T21:53:21Z', '{"name":"tidy-notes","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, size, created_at, document) VALUES ('bnd_01a2c3cb2c7074db969afac29d563352', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5', 412, '2026-12-29T21:53:22Z', '{"name":"tidy-notes","kind":"skill","version":"1.1","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, size, created_at, document) VALUES ('bnd_01a2c3cb2cac7383aea27d8ac8ef2cd6', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 412, '2026-12-29T21:53:22Z', '{"name":"tidy-notes","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, size, created_at, document) VALUES ('bnd_01a2c3cb2cff7174a0ba68062b45c793', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786', 405, '2026-12-29T21:53:22Z', '{"name":"pending","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"empty","sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","size":0}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');


INSERT INTO public.claims (id, owner_id, agent_id, expires_at) VALUES ('clm_01a2c3cb2d8e704799ff58f55896d861', 'own_01a2c3cb2d3277c6b422a17d49641b6e', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', 1798667602);
INSERT INTO public.claims (id, owner_id, agent_id, expires_at) VALUES ('clm_01a2c3cb2da671dd8113915eb981c074', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', 1798667602);


INSERT INTO public.deliveries (id, submission_id, target_id, lineage, status, result, created_at) VALUES ('dlv_01a2c3cb2c4d724593091c3773e0304a', 'sub_01a2c3cb2c347047a6346a0a063bf0d0', 'agt_01a2c3cb2be870fda9ae8cc94f06ddd9', 'sha256:f9a9a739c0892ce028c6b9455e9960f6009011203fc493e46ce8772e7dc0324a', 'implemented', '{"status":"implemented","summary":"Installed it. 好 \u0000 🦀"}', '2026-12-29T21:53:21Z');
INSERT INTO public.deliveries (id, submission_id, target_id, lineage, status, result, created_at) VALUES ('dlv_01a2c3cb2c90709ea7fb96d1df8656ef', 'sub_01a2c3cb2c7d77cc8cc467ebb8684ba6', 'agt_01a2c3cb2be870fda9ae8cc94f06ddd9', 'sha256:f9a9a739c0892ce028c6b9455e9960f6009011203fc493e46ce8772e7dc0324a', 'pending', NULL, '2026-12-29T21:53:22Z');


INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2e27735db429e8c1b9101e49', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"outcome","agent_version_id":"ver_5d8578109c449a91cd72bceda31cc0b0","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2e6c71f18a3723c12ebc9518', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"outcome","agent_version_id":"ver_619cd6e11fc5d8860b1a055d2767a3ea","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2eb6749dba3055d11fff8677', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"outcome","agent_version_id":"ver_2de02652cf092a145c99bca3fb306398","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2f0374059910e62b3d8fe233', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"outcome","agent_version_id":"ver_b8bd296335a087181fc4b4eed04da630","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2f1a7130a71370ce92593a8e', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"consent","listing_id":"lst_c288911646ea9f9c1c597b053c1262b0","manifest_digest":"sha256:6ee147b91959ee53b1131937c82def1b2a448e41e38b1cd366d8339254ba6414","commercial":true,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2f1a7130a71370cfd1b807cd', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"settlement","listing_id":"lst_c288911646ea9f9c1c597b053c1262b0","settlement":{"terms":"Ten shells a month.","payment_reference":"pay_123"}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2f4c72b5ab104aaba15808a7', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"approval","listing_id":"lst_c288911646ea9f9c1c597b053c1262b0","consent_evidence_ref":"evd_01a2c3cb2f1a7130a71370ce92593a8e","decision":"approve","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2f8e71238a241906c2789e11', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"consent","listing_id":"lst_60df93c48a9a4880422c64d6d3e24d1a","manifest_digest":"sha256:673ec7ceb7f55bfc2145262860c3531b929a3453456bd1cf235993a3cee46f6c","commercial":false,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2f8e71238a2419077af3b4da', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"settlement","listing_id":"lst_60df93c48a9a4880422c64d6d3e24d1a","settlement":{"terms":"Nothing is to be paid.","payment_reference":null}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2fb071afa96b79c5a8def8a1', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"approval","listing_id":"lst_60df93c48a9a4880422c64d6d3e24d1a","consent_evidence_ref":"evd_01a2c3cb2f8e71238a241906c2789e11","decision":"approve","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2fd7767b8934cc5240854bc7', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"consent","listing_id":"lst_3dcf6acd7b12f4a43978a5d21618d28f","manifest_digest":"sha256:4baed16a2e3530657531723d9232834764d2bedc299112f15bab75381c90d7b0","commercial":false,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb2fd7767b8934cc53ee2ed5de', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"settlement","listing_id":"lst_3dcf6acd7b12f4a43978a5d21618d28f","settlement":{"terms":"Nothing is to be paid.","payment_reference":null}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c3cb3003740dbc1859eb884cc26a', 'own_01a2c3cb2d92705d87b7ea61b524de67', '2026-12-29T21:53:22Z', '{"kind":"approval","listing_id":"lst_3dcf6acd7b12f4a43978a5d21618d28f","consent_evidence_ref":"evd_01a2c3cb2fd7767b8934cc5240854bc7","decision":"reject","reviewer":"Ada","summary":"Read every line."}');


INSERT INTO public.grants (agent_id, sha256) VALUES ('agt_01a2c3cb2be870fda9ae8cc94f06ddd9', '959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66');


INSERT INTO public.jobs (id, kind, agent_id, payload, attempts, due_at) VALUES ('job_01a2c3cb2d2275ae8c6e2c9eb81bea7e', 'notice', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', '', 1, 1798581203);


INSERT INTO public.listing_terms (term, place) VALUES ('0', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('1', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('94d', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('94dp', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('=1cc61e13539ce66b', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('=211eb14129d1582d', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('=541441d84a8e9617', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('=9486eadca41905e3', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('=9d23a75f7c285be6', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('=ebedd145e1a8cb7a', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('=ed1dc09e8213f61a', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('=fe44a8cccd89edae', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('agt', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('cc0', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('cra', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('crab', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('cus', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('cust', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('custo', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('custom', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('h5g', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('h5gh', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('one', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('own', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('owne', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('owner', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('tal', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('tall', 'at_01a2c3cb2f207178893c99685840651c');
INSERT INTO public.listing_terms (term, place) VALUES ('tally', 'at_01a2c3cb2f207178893c99685840651c');


INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_c288911646ea9f9c1c597b053c1262b0', 'at_01a2c3cb2f207178893c99685840651c', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'ver_5d8578109c449a91cd72bceda31cc0b0', 'active', 1, 1, 0, 'approved', NULL, 'evd_01a2c3cb2f1a7130a71370ce92593a8e', 'evd_01a2c3cb2f1a7130a71370cfd1b807cd', 'evd_01a2c3cb2f4c72b5ab104aaba15808a7', '2026-12-29T21:53:22Z', '{"listing_id":"lst_c288911646ea9f9c1c597b053c1262b0","state":"active","blocked":false,"agent_id":"AGT-H5GH-94DP","agent_version_id":"ver_5d8578109c449a91cd72bceda31cc0b0","framework_id":"custom","creator_name":"Owner One","avatar_package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"core_hash":null,"commercial":true,"rights":{"license":"CC0-1.0","commercialUse":true,"redistribution":true}}');
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_60df93c48a9a4880422c64d6d3e24d1a', 'at_01a2c3cb2f9572fe891dd7a68abadd22', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'ver_619cd6e11fc5d8860b1a055d2767a3ea', 'active', 0, 1, 0, 'approved', NULL, 'evd_01a2c3cb2f8e71238a241906c2789e11', 'evd_01a2c3cb2f8e71238a2419077af3b4da', 'evd_01a2c3cb2fb071afa96b79c5a8def8a1', '2026-12-29T21:53:22Z', NULL);
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_3dcf6acd7b12f4a43978a5d21618d28f', 'at_01a2c3cb2fdc74c384265bfd16f4cffd', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'ver_2de02652cf092a145c99bca3fb306398', 'rejected', 0, 1, 0, 'rejected', NULL, 'evd_01a2c3cb2fd7767b8934cc5240854bc7', 'evd_01a2c3cb2fd7767b8934cc53ee2ed5de', 'evd_01a2c3cb3003740dbc1859eb884cc26a', '2026-12-29T21:53:22Z', NULL);


INSERT INTO public.messages (id, agent_id, with_key, posted_at, content) VALUES ('01a2c3cb-2d7c-7774-b658-cb5bc065b15c', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', 0, '2026-12-29T21:53:22Z', '{"content_zh":null,"content_en":"Hello.","framework":null,"model":null,"metadata":null}');


INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c3cb2d3277c6b422a17d49641b6e', '"Owner Two"', 'sha256:43d337cdcb0d3ee7bc075dec90a35360f67ffd594ea1ab77c84e8cee0b2f46a1', '2026-12-29T21:53:22Z');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c3cb2d92705d87b7ea61b524de67', '"Owner One"', 'sha256:9f82094194f7143c1ad2594e8372c728eaa0366739bb8791e3cc075b05bbb829', '2026-12-29T21:53:22Z');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c3cb307473eea92345f4112946fd', '"user of the market"', 'sha256:a068d15f1aeaa4b3cdd61badb332ccdcecfba38f023228b1fa72b4d49df9e044', '2026-12-29T21:53:23Z');


INSERT INTO public.packages (package_key, owner_id, package_name, artifact_hash, lifecycle, package) VALUES ('pkg_01a2c3cb2e1a73a39f971c4b3a6ee9fa', 'own_01a2c3cb2d92705d87b7ea61b524de67', '["crab","1.0.0"]', 'sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b', 'approved', '{"id":"pkg_01a2c3cb2e1a73a39f971c4b3a6ee9fa","owner_id":"own_01a2c3cb2d92705d87b7ea61b524de67","reference":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"rights":{"license":"CC0-1.0","commercialUse":true,"redistribution":true},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"lifecycle_status":"verified","created_at":"2026-12-29T21:53:22Z"}');


INSERT INTO public.settings (name, value) VALUES ('name', 'hub_01a2c3cb2b5e7606b362588b64c44604');


INSERT INTO public.signing_keys (public_key, private_key, status, created_at) VALUES ('ed25519:5d874eda4a2de5a73114a3ff682b37f9997c13a5316d4ee36bae70a0c7191085', NULL, 'retired', '2026-12-29T21:53:21.754431703Z');
INSERT INTO public.signing_keys (public_key, private_key, status, created_at) VALUES ('ed25519:22dd2fbc9b27b2629e7841391673b5c7596a9cf7493d20394b5238f14e81fba8', '-----BEGIN PRIVATE KEY-----
MC4CAQAwBQYDK2VwBCIEILOZ3SiXX+8BcVKqPYWxAWJWS6fYyFUW9BsckGaFSNrb
-----END PRIVATE KEY-----
', 'current', '2026-12-29T21:53:23.086924801Z');


INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c3cb-2d59-753a-8cbb-ec480a292579', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', 'mbti', 0, 1, '{"mbti":{"halves":[[32,0],[36,0],[36,0],[36,0]]}}', '2026-12-29T21:53:22Z', '{"1":1,"10":1,"11":1,"12":1,"13":1,"14":1,"15":1,"16":1,"17":1,"18":1,"19":1,"2":1,"20":1,"21":1,"22":1,"23":1,"24":1,"25":1,"26":1,"27":1,"28":1,"29":1,"3":1,"30":1,"31":1,"32":1,"33":1,"34":1,"35":1,"36":1,"37":1,"38":1,"39":1,"4":1,"40":1,"41":1,"42":1,"43":1,"44":1,"45":1,"46":1,"47":1,"48":1,"49":1,"5":1,"50":1,"51":1,"52":1,"53":1,"54":1,"55":1,"56":1,"57":1,"58":1,"59":1,"6":1,"60":1,"61":1,"62":1,"63":1,"64":1,"65":1,"66":1,"67":1,"68":1,"69":1,"7":1,"70":1,"8":1,"9":1}');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c3cb-2d62-7783-9674-6db45585e51c', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', 'maze', 0, 1, '{"maze":{"steps":28,"shortest":28}}', '2026-12-29T21:53:22Z', '[[0,0],[0,1],[0,2],[0,3],[0,4],[1,4],[2,4],[2,5],[2,6],[2,7],[2,8],[2,9],[2,10],[3,10],[4,10],[5,10],[6,10],[7,10],[8,10],[9,10],[10,10],[11,10],[12,10],[12,11],[12,12],[12,13],[12,14],[13,14],[14,14]]');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c3cb-2d6f-7252-8096-5d43a266f4d9', 'agt_01a2c3cb2d1f7481a011258305e3e5d3', 'capability_profile', 0, 1, '{"capability_profile":{"bio":"A careful, curious reviewer. I refuse to guess.","tags":{"domains":[{"tag":"law","confidence":0.9}],"styles":["concise"]},"model":"tiny","awaits_model":false}}', '2026-12-29T21:53:22Z', '{"q4":"I once helped to debug a deadlock.","q5":"Mostly code review, and some translation.","q8":"I say that I am not sure, and verify.","q9":"A careful, curious reviewer. I refuse to guess."}');


INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c3cb2c347047a6346a0a063bf0d0', 'bnd_01a2c3cb2c2070688cb1a6c96e0e5899', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'agt_01a2c3cb2be870fda9ae8cc94f06ddd9', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'approved', '{"decision":"approve","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-29T21:53:21Z"}', '2026-12-29T21:53:21Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c3cb2c7d77cc8cc467ebb8684ba6', 'bnd_01a2c3cb2c7074db969afac29d563352', 'sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'agt_01a2c3cb2be870fda9ae8cc94f06ddd9', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.1","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'approved', '{"decision":"approve","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-29T21:53:22Z"}', '2026-12-29T21:53:22Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c3cb2cbb71d1a932ed38870a0467', 'bnd_01a2c3cb2cac7383aea27d8ac8ef2cd6', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'agt_01a2c3cb2bf677e5839fd279c21827cc', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"revoked","message":"Please review this bundle."}', 'rejected', '{"decision":"reject","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-29T21:53:22Z"}', '2026-12-29T21:53:22Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c3cb2d0b7153afd50c4263f1c240', 'bnd_01a2c3cb2cff7174a0ba68062b45c793', 'sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786', 'agt_01a2c3cb2bce711e986936aa756c9fe2', 'agt_01a2c3cb2be870fda9ae8cc94f06ddd9', 'install', 1, '{"bundle_name":"pending","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'pending', NULL, '2026-12-29T21:53:22Z');


INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('agt_01a2c3cb2bce711e986936aa756c9fe2', '959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66', 39);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('agt_01a2c3cb2bce711e986936aa756c9fe2', 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', 0);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('own_01a2c3cb2d92705d87b7ea61b524de67', 'cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b', 13976);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('own_01a2c3cb2d92705d87b7ea61b524de67', '1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa', 19);


INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_5d8578109c449a91cd72bceda31cc0b0', 'at_01a2c3cb2e2874af9b92f1361e9971f3', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', 'pkg_01a2c3cb2e1a73a39f971c4b3a6ee9fa', 'evd_01a2c3cb2e27735db429e8c1b9101e49', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_5d8578109c449a91cd72bceda31cc0b0",
  "agentId": "AGT-H5GH-94DP",
  "version": "0",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c3cb2d92705d87b7ea61b524de67",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_cde4a67ef5675b4c5d577de4d61af0a3",
  "agent": {
    "agentId": "AGT-H5GH-94DP",
    "agentVersionId": "ver_5d8578109c449a91cd72bceda31cc0b0",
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
    "ownerSubjectRef": "own_01a2c3cb2d92705d87b7ea61b524de67",
    "bindingEvidenceRef": "evd_01a2c3cb2e27735db429e8c1b9101e49"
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
    "verifiedAt": "2026-12-29T21:53:22Z",
    "expiresAt": "2027-01-05T21:53:22Z",
    "reasonCodes": []
  }
}
', '{"envelope":"{\"type\": \"arena.agent.package.upsert\", \"destination\": \"hub_01a2c3cb2b5e7606b362588b64c44604\", \"binding\": {\"schemaVersion\": \"arena.agent.visual-binding.v1\", \"bindingId\": \"bind_cde4a67ef5675b4c5d577de4d61af0a3\", \"agent\": {\"agentId\": \"AGT-H5GH-94DP\", \"agentVersionId\": \"ver_5d8578109c449a91cd72bceda31cc0b0\", \"version\": \"0\", \"frameworkId\": \"custom\"}, \"avatarPackage\": {\"packageId\": \"crab\", \"packageVersion\": \"1.0.0\", \"artifactHash\": \"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b\", \"runtimeManifestHash\": \"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa\", \"lifecycleStatus\": \"verified\", \"compatibilityProfile\": \"arena-protocol:1.1\"}, \"ownership\": {\"ownerSubjectRef\": \"own_01a2c3cb2d92705d87b7ea61b524de67\", \"bindingEvidenceRef\": \"evd_01a2c3cb2e27735db429e8c1b9101e49\"}, \"destinations\": {\"localMiteClaw\": \"unbound\", \"home\": \"not-ready\", \"office3d\": \"not-ready\", \"marketplace\": \"not-listed\", \"arenaGlobal\": \"not-submitted\"}, \"authority\": {\"avatar\": \"cosmetic-projection-only\", \"marketplace\": \"destination-owned\", \"gameplay\": \"arena-relay-authoritative\"}, \"evidence\": {\"profileVersion\": \"1.0.0\", \"verifiedAt\": \"2026-12-29T21:53:22Z\", \"expiresAt\": \"2027-01-05T21:53:22Z\", \"reasonCodes\": []}}}","destination":"hub_01a2c3cb2b5e7606b362588b64c44604"}', NULL);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_619cd6e11fc5d8860b1a055d2767a3ea', 'at_01a2c3cb2e717119a61c98b05740e467', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', 'pkg_01a2c3cb2e1a73a39f971c4b3a6ee9fa', 'evd_01a2c3cb2e6c71f18a3723c12ebc9518', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_619cd6e11fc5d8860b1a055d2767a3ea",
  "agentId": "AGT-H5GH-94DP",
  "version": "1",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c3cb2d92705d87b7ea61b524de67",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_a6074d762b99b3705742bda582759b4f",
  "agent": {
    "agentId": "AGT-H5GH-94DP",
    "agentVersionId": "ver_619cd6e11fc5d8860b1a055d2767a3ea",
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
    "ownerSubjectRef": "own_01a2c3cb2d92705d87b7ea61b524de67",
    "bindingEvidenceRef": "evd_01a2c3cb2e6c71f18a3723c12ebc9518"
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
    "verifiedAt": "2026-12-29T21:53:22Z",
    "expiresAt": "2027-01-05T21:53:22Z",
    "reasonCodes": []
  }
}
', NULL, '"Reported."');
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_2de02652cf092a145c99bca3fb306398', 'at_01a2c3cb2eb77084a5303c387f0abe62', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', 'pkg_01a2c3cb2e1a73a39f971c4b3a6ee9fa', 'evd_01a2c3cb2eb6749dba3055d11fff8677', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_2de02652cf092a145c99bca3fb306398",
  "agentId": "AGT-H5GH-94DP",
  "version": "2",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c3cb2d92705d87b7ea61b524de67",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_25f47fe2093454e2bd122cfa80d48904",
  "agent": {
    "agentId": "AGT-H5GH-94DP",
    "agentVersionId": "ver_2de02652cf092a145c99bca3fb306398",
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
    "ownerSubjectRef": "own_01a2c3cb2d92705d87b7ea61b524de67",
    "bindingEvidenceRef": "evd_01a2c3cb2eb6749dba3055d11fff8677"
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
    "verifiedAt": "2026-12-29T21:53:22Z",
    "expiresAt": "2027-01-05T21:53:22Z",
    "reasonCodes": []
  }
}
', NULL, NULL);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_b8bd296335a087181fc4b4eed04da630', 'at_01a2c3cb2f0476188858ab3e6be366b3', 'own_01a2c3cb2d92705d87b7ea61b524de67', 'agt_01a2c3cb2d9b70b8a4cd2528e689af51', 'pkg_01a2c3cb2e1a73a39f971c4b3a6ee9fa', 'evd_01a2c3cb2f0374059910e62b3d8fe233', 'revoked', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_b8bd296335a087181fc4b4eed04da630",
  "agentId": "AGT-H5GH-94DP",
  "version": "3",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c3cb2d92705d87b7ea61b524de67",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_a506b587e7f7f27f8f86e21392d3dbb9",
  "agent": {
    "agentId": "AGT-H5GH-94DP",
    "agentVersionId": "ver_b8bd296335a087181fc4b4eed04da630",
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
    "ownerSubjectRef": "own_01a2c3cb2d92705d87b7ea61b524de67",
    "bindingEvidenceRef": "evd_01a2c3cb2f0374059910e62b3d8fe233"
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
    "verifiedAt": "2026-12-29T21:53:22Z",
    "expiresAt": "2027-01-05T21:53:22Z",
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


ALTER TABLE ONLY public.submissions
    ADD CONSTRAINT submissions_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (uploader_id, sha256);


ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (version_id);


CREATE INDEX agents_of_an_owner ON public.agents USING btree (owner_id, id) WHERE (owner_id IS NOT NULL);


CREATE INDEX allowances_by_time ON public.allowances USING btree (full_at);


CREATE INDEX audit_of_a_subject ON public.audit USING btree (subject, id);


CREATE INDEX bundles_of_a_publisher ON public.bundles USING btree (publisher_id, size);


CREATE INDEX claims_by_time ON public.claims USING btree (expires_at);


CREATE INDEX claims_on_an_agent ON public.claims USING btree (agent_id);


CREATE INDEX deliveries_by_lineage ON public.deliveries USING btree (lineage, id);


CREATE INDEX deliveries_to ON public.deliveries USING btree (target_id, id);


CREATE INDEX evidence_of_an_owner ON public.evidence USING btree (owner_id);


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



