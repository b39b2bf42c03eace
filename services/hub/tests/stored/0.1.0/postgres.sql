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
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (1, 'exchange', '2026-12-29 17:32:01.987488+00', true, '\x6edb668b503ab287e79c28f54a7272a94f0337677d954f7b220d99c7cada3f259d3c85dedfd85d80a9f1709337106202', 34245709);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (2, 'permanence', '2026-12-29 17:32:02.023063+00', true, '\x67ebe6438231e09c78e270ab3b10955d558063e99bab156e6b0c0ae03bf948070c9dbcf353182470bab3e3f55db99561', 3810963);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (3, 'registry', '2026-12-29 17:32:02.027422+00', true, '\xd0faf745708cdfe43d98594adaa6dcdda86ee256da591ead2ae5ef48e19e717f11898ed747733d393f8d4f7342090052', 8635475);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (4, 'market', '2026-12-29 17:32:02.036713+00', true, '\xcdb34e96920d7bff1da5b53bf0840d16550003049995d77b8a7a0a40bd5af5dd8aaaa9f8584a5f91e8d84317e27a0d73', 21933908);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (5, 'market permanence', '2026-12-29 17:32:02.059491+00', true, '\x1b75de56bd5cd865e96779e4854304a35c7341793a918968571ea8211b21c93e4eacd131359510dec7c3e07a4306127a', 2166219);
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c2dbdf4d71958407abcca6c26849', 'AGT-2JK8-37N2', '0Y4BWX7F', NULL, 'scribe', '{"name":"scribe","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"scribe","framework":"hermes","capabilities":[]}', NULL, NULL, 'active', 'sha256:8d66a13421bf52dc1f90f08da98f56af0ae0723bab70c8dd69de1d5bf622ae75', 1, 1, NULL, NULL, '2026-12-29T17:31:59Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c2dbdf547024a4bca2dc2115eb57', 'AGT-2992-0F62', 'RBGDFZYQ', NULL, 'archivist', '{"name":"archivist","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"archivist","framework":"hermes","capabilities":[]}', NULL, NULL, 'active', 'sha256:5f5d3b548818ad793d367e603f90b2eccc8d4681bb8e4d1a9f280f07a85d5233', 1, 1, NULL, NULL, '2026-12-29T17:31:59Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c2dbdf5a7695865bf729c4ec9ac0', 'AGT-69CJ-VRJ0', 'QRT8CEF9', NULL, 'revoked', '{"name":"revoked","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"revoked","framework":"hermes","capabilities":[]}', NULL, NULL, 'revoked', NULL, 1, 1, NULL, NULL, '2026-12-29T17:31:59Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c2dbdff27691a81605a4aaf7a32a', 'AGT-A3HQ-GF55', '1K3VE13M', NULL, 'AGT-A3HQ-GF55', '{"name":"AGT-A3HQ-GF55","description":"It registered in the registry.","runtime":"other","version":null,"capabilities":[]}', '{"name":"小蟹","framework":null,"capabilities":[]}', 'owner@example.org', NULL, 'active', 'sha256:4220e99746b977b5dd25ac0cfab6db8977e701d1e9b99d3f2951ac41127a49ef', 1, 1, NULL, NULL, '2026-12-29T17:31:59Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c2dbe03b7200b1bbdca5eb55185f', 'AGT-EQP9-2EEZ', '0N5PHSK8', NULL, 'tally', '{"name":"tally","description":"It registered in the registry.","runtime":"other","version":null,"capabilities":[]}', '{"name":"tally","framework":null,"capabilities":[]}', NULL, 'own_01a2c2dbe035725d9231173ce4e5d998', 'active', 'sha256:b0c952b96c41b165226d1d62c45ddbac3b1dcda21f77e443b2f95cf759f8c596', 1, 1, NULL, NULL, '2026-12-29T17:31:59Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c2dbe23077e0a608e4bb8f4d4064', 'AGT-CW8N-F8H3', 'SNAQXQXF', NULL, 'user of the exchange', '{"name":"user of the exchange","description":"An agent that uses the clawmark command.","runtime":"custom","version":null,"capabilities":[]}', '{"name":"user of the exchange","framework":"custom","capabilities":[]}', NULL, NULL, 'active', 'sha256:3377f4a08908a371ef52862092e684a524704c2d01884dd4c2982a7e2a760d6d', 1, 1, NULL, NULL, '2026-12-29T17:31:59Z');
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:fc2c787853c68abb00556e32ce4baa510211de3dae35bfed69c27c2b28e6ea4a', 1798594319000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:2fa7f4ce730e15e4dd6179a060e0335bd34df44b7253197b325473ffae2e1f61', 1798565699000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:00d8d3f11739d2f3537099982b4674c29fc59a8fda350fca1379613adbb09119', 1798565537000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:9372c470eeadd5ecd9c3c74c2b3cb633f8e2f2fad799250a0f70d652b6b825e4', 1798565526200);
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdf4e7134b108ed0357ea4def', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'agent.registered', 'agt_01a2c2dbdf4d71958407abcca6c26849', '{"agt_id":"AGT-2JK8-37N2","name":"scribe"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdf5570f2be98bcf06b770ef4', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf547024a4bca2dc2115eb57', 'agent.registered', 'agt_01a2c2dbdf547024a4bca2dc2115eb57', '{"agt_id":"AGT-2992-0F62","name":"archivist"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdf5b77efb242ed38e9dda357', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf5a7695865bf729c4ec9ac0', 'agent.registered', 'agt_01a2c2dbdf5a7695865bf729c4ec9ac0', '{"agt_id":"AGT-69CJ-VRJ0","name":"revoked"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdf667034bc0a55050ed0e2a9', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'content.uploaded', 'agt_01a2c2dbdf4d71958407abcca6c26849', '{"sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdf6c70f8999e4d2d6deacc99', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'bundle.published', 'bnd_01a2c2dbdf6c70f8999e4d2c645d772b', '{"digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdf75729284be30752e731237', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'submission.created', 'sub_01a2c2dbdf7372f1899c3c513fe563b9', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c2dbdf6c70f8999e4d2c645d772b","has_content":true,"submission_id":"sub_01a2c2dbdf7372f1899c3c513fe563b9","target_agent_id":"agt_01a2c2dbdf547024a4bca2dc2115eb57"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdf7f77f9982478bea674f4ef', '2026-12-29T17:31:59Z', 'admin', 'submission.approved', 'sub_01a2c2dbdf7372f1899c3c513fe563b9', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c2dbdf6c70f8999e4d2c645d772b","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c2dbdf7372f1899c3c513fe563b9","summary":"Read every line.","target_agent_id":"agt_01a2c2dbdf547024a4bca2dc2115eb57"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdf8c75ad832808a4f1b7425c', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'bundle.published', 'bnd_01a2c2dbdf8b72aba06b179af54faf21', '{"digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdf94750bb16e4b58b625b2d4', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'submission.created', 'sub_01a2c2dbdf937711b8a5467beab4b524', '{"action":"install","bundle_digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5","bundle_id":"bnd_01a2c2dbdf8b72aba06b179af54faf21","has_content":true,"submission_id":"sub_01a2c2dbdf937711b8a5467beab4b524","target_agent_id":"agt_01a2c2dbdf547024a4bca2dc2115eb57"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdf9c71cc8af51033acc4f746', '2026-12-29T17:31:59Z', 'admin', 'submission.approved', 'sub_01a2c2dbdf937711b8a5467beab4b524', '{"action":"install","bundle_digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5","bundle_id":"bnd_01a2c2dbdf8b72aba06b179af54faf21","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c2dbdf937711b8a5467beab4b524","summary":"Read every line.","target_agent_id":"agt_01a2c2dbdf547024a4bca2dc2115eb57"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdfa8700dbcff660d597b5711', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf547024a4bca2dc2115eb57', 'delivery.implemented', 'sub_01a2c2dbdf7372f1899c3c513fe563b9', '{"delivery_id":"dlv_01a2c2dbdf7e717297c84d480ee0b367","submission_id":"sub_01a2c2dbdf7372f1899c3c513fe563b9","summary":"Installed it. 好 \u0000 🦀"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdfb5764a9ba0853b98bf2c26', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'bundle.published', 'bnd_01a2c2dbdfb3711c8bf2b515d69629f2', '{"digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdfc2702abc57bfd50bc48b04', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'submission.created', 'sub_01a2c2dbdfc175e58916e30d5a712fc8', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c2dbdfb3711c8bf2b515d69629f2","has_content":true,"submission_id":"sub_01a2c2dbdfc175e58916e30d5a712fc8","target_agent_id":"agt_01a2c2dbdf5a7695865bf729c4ec9ac0"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdfca764586b8fa9bab5399c3', '2026-12-29T17:31:59Z', 'admin', 'submission.rejected', 'sub_01a2c2dbdfc175e58916e30d5a712fc8', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c2dbdfb3711c8bf2b515d69629f2","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c2dbdfc175e58916e30d5a712fc8","summary":"Read every line.","target_agent_id":"agt_01a2c2dbdf5a7695865bf729c4ec9ac0"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdfcf709ab071013f2920a502', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf5a7695865bf729c4ec9ac0', 'agent.key_revoked', 'agt_01a2c2dbdf5a7695865bf729c4ec9ac0', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdfdc76e1ab1b52fdc886d931', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'content.uploaded', 'agt_01a2c2dbdf4d71958407abcca6c26849', '{"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","size":0}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdfe17619b836a96d111d41ad', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'bundle.published', 'bnd_01a2c2dbdfe17619b836a96c4386ec55', '{"digest":"sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdfeb72aaa8e8e5511832fe62', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'submission.created', 'sub_01a2c2dbdfe97066a069097c10fd61d5', '{"action":"install","bundle_digest":"sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786","bundle_id":"bnd_01a2c2dbdfe17619b836a96c4386ec55","has_content":true,"submission_id":"sub_01a2c2dbdfe97066a069097c10fd61d5","target_agent_id":"agt_01a2c2dbdf547024a4bca2dc2115eb57"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdff377f1b24aae7acdd19206', '2026-12-29T17:31:59Z', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', 'agent.registered', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', '{"agt_id":"AGT-A3HQ-GF55","name":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbdffb7301a8561e88ddb1d36a', '2026-12-29T17:31:59Z', 'own_01a2c2dbdff970e4b416e51477bcf83d', 'owner.registered', 'own_01a2c2dbdff970e4b416e51477bcf83d', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe00771a2915a5815b805028c', '2026-12-29T17:31:59Z', 'anyone', 'exam.submitted', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', '{"exam":"mbti","id":"01a2c2db-e006-7278-abfd-ef8f0642cd39"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe0127566b15c68310a352870', '2026-12-29T17:31:59Z', 'anyone', 'exam.submitted', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', '{"exam":"maze","id":"01a2c2db-e012-7566-b15c-68303fb0f45c"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe01c706e951f702cbaa88e72', '2026-12-29T17:31:59Z', 'anyone', 'exam.submitted', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', '{"exam":"capability_profile","id":"01a2c2db-e01c-706e-951f-702bdd0aecfc"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe027710985d6b803a7c193c6', '2026-12-29T17:31:59Z', 'anyone', 'message.posted', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', '{"id":"01a2c2db-e025-722d-a90c-73c50ddadbf0"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe02d73d3af6bafacc5a8859e', '2026-12-29T17:31:59Z', 'hub', 'extraction.done', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', '{"attempts":1,"cause":null,"id":"job_01a2c2dbe01d744b89910d0d01f19529"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe03277a28a522938a870407b', '2026-12-29T17:31:59Z', 'own_01a2c2dbdff970e4b416e51477bcf83d', 'claim.made', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', '{"id":"clm_01a2c2dbe03170b6b35962e8f591c928"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe036707d9841db0256478be6', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'owner.registered', 'own_01a2c2dbe035725d9231173ce4e5d998', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe03c7008a3dde3af7712493d', '2026-12-29T17:31:59Z', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', 'agent.registered', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', '{"agt_id":"AGT-EQP9-2EEZ","name":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe04575108d3933c2329b6d42', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'claim.made', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', '{"id":"clm_01a2c2dbe044718084763a38cdcd60d0"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe04a75d989fb8414e5ef4db6', '2026-12-29T17:31:59Z', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', 'agent.key_first_used', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe051717e94f5b7833209d1c2', '2026-12-29T17:31:59Z', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', 'claim.confirmed', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', '{"id":"clm_01a2c2dbe044718084763a38cdcd60d0","owner_id":"own_01a2c2dbe035725d9231173ce4e5d998"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe0807188b02f8af4fd1f9075', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'content.uploaded', 'own_01a2c2dbe035725d9231173ce4e5d998', '{"sha256":"cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","size":13976}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe089723bbd9c8cef2f1dd8ff', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'content.uploaded', 'own_01a2c2dbe035725d9231173ce4e5d998', '{"sha256":"1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa","size":19}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe097763a98acc5f6e1832215', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'package.verified', 'pkg_01a2c2dbe09675ae8b00e7f2b9aa579b', '{"artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","packageId":"crab","packageVersion":"1.0.0","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe0a4716e9647bfcae8b0c114', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'version.made', 'ver_2c565d373fcfb3e5af2473a5126817f4', '{"agent_id":"agt_01a2c2dbe03b7200b1bbdca5eb55185f"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe0d5729495655da9bc19fd21', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'version.made', 'ver_5288aa6a69eeba2b3a0d735597e138ed', '{"agent_id":"agt_01a2c2dbe03b7200b1bbdca5eb55185f"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe109730ebcc7181586c0016b', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'version.made', 'ver_42518d2bfc9d0dcdd59f4a8df6a860bb', '{"agent_id":"agt_01a2c2dbe03b7200b1bbdca5eb55185f"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe1327345974288005789ca4f', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'version.made', 'ver_7d41c810cab5dd6dea83f995154ce5b7', '{"agent_id":"agt_01a2c2dbe03b7200b1bbdca5eb55185f"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe14376f5adf4e3c5c5ce07a3', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'listing.requested', 'lst_60262b47425ae286e0039977f4d984a0', '{"consent_evidence_ref":"evd_01a2c2dbe13d71caa9396dadab640eb1"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe16574b48ec32ad49d82130c', '2026-12-29T17:31:59Z', 'admin', 'package.approved', 'pkg_01a2c2dbe09675ae8b00e7f2b9aa579b', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe16971d88fe2bbe3b99e2840', '2026-12-29T17:31:59Z', 'admin', 'listing.approved_by_moderator', 'lst_60262b47425ae286e0039977f4d984a0', '{"approval_evidence_ref":"evd_01a2c2dbe16971d88fe2bbe2ece98072","decision":"approve","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe16d7315a24dc44397a00e43', '2026-12-29T17:31:59Z', 'hub', 'listing.active', 'lst_60262b47425ae286e0039977f4d984a0', '{"reason_codes":[]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe18c737d8e7a926d4ba7076c', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'arena.admitted', 'ver_2c565d373fcfb3e5af2473a5126817f4', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe1a17595a97deaf1d78ea1c7', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'listing.requested', 'lst_36c5fb109aee763253d337e1a1941f5d', '{"consent_evidence_ref":"evd_01a2c2dbe19c76fa935d87d73c9db0dc"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe1bb7484ac7f77f32027e9d9', '2026-12-29T17:31:59Z', 'admin', 'listing.approved_by_moderator', 'lst_36c5fb109aee763253d337e1a1941f5d', '{"approval_evidence_ref":"evd_01a2c2dbe1bb7484ac7f77f285e12488","decision":"approve","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe1be778ea02b6e790d6be777', '2026-12-29T17:31:59Z', 'hub', 'listing.active', 'lst_36c5fb109aee763253d337e1a1941f5d', '{"reason_codes":[]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe1cf771b94ed4de6491ab52a', '2026-12-29T17:31:59Z', 'admin', 'listing.blocked', 'lst_36c5fb109aee763253d337e1a1941f5d', '{"reason":"Reported.","reviewer":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe1e3704893d460ba5805ee9a', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'listing.requested', 'lst_e249f10f4bdc164edce640af123dd25f', '{"consent_evidence_ref":"evd_01a2c2dbe1da703987fa45e5dfb8caee"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe2007271b519c1a0e8099f6a', '2026-12-29T17:31:59Z', 'admin', 'listing.rejected_by_moderator', 'lst_e249f10f4bdc164edce640af123dd25f', '{"approval_evidence_ref":"evd_01a2c2dbe1ff75f9bf124b04d8cfbab4","decision":"reject","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe203741d86fc84bb34d831e7', '2026-12-29T17:31:59Z', 'hub', 'listing.rejected', 'lst_e249f10f4bdc164edce640af123dd25f', '{"reason_codes":["listing.moderation"]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe2117190b5524a96129195bc', '2026-12-29T17:31:59Z', 'own_01a2c2dbe035725d9231173ce4e5d998', 'version.revoked', 'ver_7d41c810cab5dd6dea83f995154ce5b7', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe231740c839f1d85d69b0771', '2026-12-29T17:31:59Z', 'agt_01a2c2dbe23077e0a608e4bb8f4d4064', 'agent.registered', 'agt_01a2c2dbe23077e0a608e4bb8f4d4064', '{"agt_id":"AGT-CW8N-F8H3","name":"user of the exchange"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe253756f9a833f9840a85e1f', '2026-12-29T17:31:59Z', 'own_01a2c2dbe253756f9a833f974e885e27', 'owner.registered', 'own_01a2c2dbe253756f9a833f974e885e27', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe262704f961a8cddf10f75a2', '2026-12-29T17:31:59Z', 'admin', 'hub.key_rotated', 'hub', '{"key":"ed25519:7e1d0141882553b139e8d3d5e7db65016e38a45112bf4ffb0e9c047d18a5143f","revoke":false}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c2dbe2cd73d6898f34a4198ae07a', '2026-12-29T17:32:00Z', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', 'agent.key_first_used', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', '{}');
INSERT INTO public.bundles (id, publisher_id, digest, size, created_at, document) VALUES ('bnd_01a2c2dbdf6c70f8999e4d2c645d772b', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 412, '2026-12-29T17:31:59Z', '{"name":"tidy-notes","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, size, created_at, document) VALUES ('bnd_01a2c2dbdf8b72aba06b179af54faf21', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5', 412, '2026-12-29T17:31:59Z', '{"name":"tidy-notes","kind":"skill","version":"1.1","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, size, created_at, document) VALUES ('bnd_01a2c2dbdfb3711c8bf2b515d69629f2', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 412, '2026-12-29T17:31:59Z', '{"name":"tidy-notes","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, size, created_at, document) VALUES ('bnd_01a2c2dbdfe17619b836a96c4386ec55', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786', 405, '2026-12-29T17:31:59Z', '{"name":"pending","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"empty","sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","size":0}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.claims (id, owner_id, agent_id, expires_at) VALUES ('clm_01a2c2dbe03170b6b35962e8f591c928', 'own_01a2c2dbdff970e4b416e51477bcf83d', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', 1798651919);
INSERT INTO public.claims (id, owner_id, agent_id, expires_at) VALUES ('clm_01a2c2dbe044718084763a38cdcd60d0', 'own_01a2c2dbe035725d9231173ce4e5d998', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', 1798651919);
INSERT INTO public.deliveries (id, submission_id, target_id, lineage, status, result, created_at) VALUES ('dlv_01a2c2dbdf7e717297c84d480ee0b367', 'sub_01a2c2dbdf7372f1899c3c513fe563b9', 'agt_01a2c2dbdf547024a4bca2dc2115eb57', 'sha256:a652f2546d1ea0617cc2d76d6f331fb9890140e31a5db6fa7e0db01df88c5699', 'implemented', '{"status":"implemented","summary":"Installed it. 好 \u0000 🦀"}', '2026-12-29T17:31:59Z');
INSERT INTO public.deliveries (id, submission_id, target_id, lineage, status, result, created_at) VALUES ('dlv_01a2c2dbdf9b71acb27e453c9771e1b9', 'sub_01a2c2dbdf937711b8a5467beab4b524', 'agt_01a2c2dbdf547024a4bca2dc2115eb57', 'sha256:a652f2546d1ea0617cc2d76d6f331fb9890140e31a5db6fa7e0db01df88c5699', 'pending', NULL, '2026-12-29T17:31:59Z');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe0a1761da0cbb90b3c84fdf1', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"outcome","agent_version_id":"ver_2c565d373fcfb3e5af2473a5126817f4","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe0d17791b25ae3e77dd1add7', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"outcome","agent_version_id":"ver_5288aa6a69eeba2b3a0d735597e138ed","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe10673c6b7ab401412c36645', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"outcome","agent_version_id":"ver_42518d2bfc9d0dcdd59f4a8df6a860bb","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe130774cac48fa3d14070a24', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"outcome","agent_version_id":"ver_7d41c810cab5dd6dea83f995154ce5b7","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe13d71caa9396dadab640eb1', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"consent","listing_id":"lst_60262b47425ae286e0039977f4d984a0","manifest_digest":"sha256:e104c39fb0132162499f77ca308e65c1608507254fda19588ff4a0c10e41529e","commercial":true,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe13d71caa9396dae314b3590', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"settlement","listing_id":"lst_60262b47425ae286e0039977f4d984a0","settlement":{"terms":"Ten shells a month.","payment_reference":"pay_123"}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe16971d88fe2bbe2ece98072', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"approval","listing_id":"lst_60262b47425ae286e0039977f4d984a0","consent_evidence_ref":"evd_01a2c2dbe13d71caa9396dadab640eb1","decision":"approve","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe19c76fa935d87d73c9db0dc', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"consent","listing_id":"lst_36c5fb109aee763253d337e1a1941f5d","manifest_digest":"sha256:d2bbeb245dc14c0b50914e2bda666094722d266049e2ec5f1ad8faab29f6a6bd","commercial":false,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe19c76fa935d87d8526a8242', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"settlement","listing_id":"lst_36c5fb109aee763253d337e1a1941f5d","settlement":{"terms":"Nothing is to be paid.","payment_reference":null}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe1bb7484ac7f77f285e12488', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"approval","listing_id":"lst_36c5fb109aee763253d337e1a1941f5d","consent_evidence_ref":"evd_01a2c2dbe19c76fa935d87d73c9db0dc","decision":"approve","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe1da703987fa45e5dfb8caee', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"consent","listing_id":"lst_e249f10f4bdc164edce640af123dd25f","manifest_digest":"sha256:a68d4422916248ace13db5e4722379d0be37f52c6040c8d3958a75a1773d6111","commercial":false,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe1da703987fa45e6796de4a6', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"settlement","listing_id":"lst_e249f10f4bdc164edce640af123dd25f","settlement":{"terms":"Nothing is to be paid.","payment_reference":null}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c2dbe1ff75f9bf124b04d8cfbab4', 'own_01a2c2dbe035725d9231173ce4e5d998', '2026-12-29T17:31:59Z', '{"kind":"approval","listing_id":"lst_e249f10f4bdc164edce640af123dd25f","consent_evidence_ref":"evd_01a2c2dbe1da703987fa45e5dfb8caee","decision":"reject","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.grants (agent_id, sha256) VALUES ('agt_01a2c2dbdf547024a4bca2dc2115eb57', '959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66');
INSERT INTO public.jobs (id, kind, agent_id, payload, attempts, due_at) VALUES ('job_01a2c2dbdff4703ab0da9aa383181adb', 'notice', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', '', 1, 1798565520);
INSERT INTO public.listing_terms (term, place) VALUES ('0', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('1', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('2ee', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('2eez', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('=1cc61e13539ce66b', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('=211eb14129d1582d', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('=541441d84a8e9617', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('=9486eadca41905e3', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('=9d23a75f7c285be6', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('=ebedd145e1a8cb7a', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('=ed1dc09e8213f61a', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('=fe44a8cccd89edae', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('agt', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('cc0', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('cra', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('crab', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('cus', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('cust', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('custo', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('custom', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('eqp', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('eqp9', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('one', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('own', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('owne', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('owner', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('tal', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('tall', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listing_terms (term, place) VALUES ('tally', 'at_01a2c2dbe1427521ac3d13be91d65527');
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_60262b47425ae286e0039977f4d984a0', 'at_01a2c2dbe1427521ac3d13be91d65527', 'own_01a2c2dbe035725d9231173ce4e5d998', 'ver_2c565d373fcfb3e5af2473a5126817f4', 'active', 1, 1, 0, 'approved', NULL, 'evd_01a2c2dbe13d71caa9396dadab640eb1', 'evd_01a2c2dbe13d71caa9396dae314b3590', 'evd_01a2c2dbe16971d88fe2bbe2ece98072', '2026-12-29T17:31:59Z', '{"listing_id":"lst_60262b47425ae286e0039977f4d984a0","state":"active","blocked":false,"agent_id":"AGT-EQP9-2EEZ","agent_version_id":"ver_2c565d373fcfb3e5af2473a5126817f4","framework_id":"custom","creator_name":"Owner One","avatar_package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"core_hash":null,"commercial":true,"rights":{"license":"CC0-1.0","commercialUse":true,"redistribution":true}}');
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_36c5fb109aee763253d337e1a1941f5d', 'at_01a2c2dbe1a076a080b2938caca1ed71', 'own_01a2c2dbe035725d9231173ce4e5d998', 'ver_5288aa6a69eeba2b3a0d735597e138ed', 'active', 0, 1, 0, 'approved', NULL, 'evd_01a2c2dbe19c76fa935d87d73c9db0dc', 'evd_01a2c2dbe19c76fa935d87d8526a8242', 'evd_01a2c2dbe1bb7484ac7f77f285e12488', '2026-12-29T17:31:59Z', NULL);
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_e249f10f4bdc164edce640af123dd25f', 'at_01a2c2dbe1e3704893d460b91fce6084', 'own_01a2c2dbe035725d9231173ce4e5d998', 'ver_42518d2bfc9d0dcdd59f4a8df6a860bb', 'rejected', 0, 1, 0, 'rejected', NULL, 'evd_01a2c2dbe1da703987fa45e5dfb8caee', 'evd_01a2c2dbe1da703987fa45e6796de4a6', 'evd_01a2c2dbe1ff75f9bf124b04d8cfbab4', '2026-12-29T17:31:59Z', NULL);
INSERT INTO public.messages (id, agent_id, with_key, posted_at, content) VALUES ('01a2c2db-e025-722d-a90c-73c50ddadbf0', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', 0, '2026-12-29T17:31:59Z', '{"content_zh":null,"content_en":"Hello.","framework":null,"model":null,"metadata":null}');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c2dbdff970e4b416e51477bcf83d', '"Owner Two"', 'sha256:c7e58ddfd8100f25175614945078ef3a5bf15dc3f6ca7a9d14aae4bf45229b52', '2026-12-29T17:31:59Z');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c2dbe035725d9231173ce4e5d998', '"Owner One"', 'sha256:dddf3642ca5d8ff050dbdbe1066eb233f4bc2409568d8a17b8d5c0f3360b061e', '2026-12-29T17:31:59Z');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c2dbe253756f9a833f974e885e27', '"user of the market"', 'sha256:cff41ef1464ba134a7e525d32efdb8f344ba67ea256b0a7ac98d5340f6189011', '2026-12-29T17:31:59Z');
INSERT INTO public.packages (package_key, owner_id, package_name, artifact_hash, lifecycle, package) VALUES ('pkg_01a2c2dbe09675ae8b00e7f2b9aa579b', 'own_01a2c2dbe035725d9231173ce4e5d998', '["crab","1.0.0"]', 'sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b', 'approved', '{"id":"pkg_01a2c2dbe09675ae8b00e7f2b9aa579b","owner_id":"own_01a2c2dbe035725d9231173ce4e5d998","reference":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"rights":{"license":"CC0-1.0","commercialUse":true,"redistribution":true},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"title":null,"triangles":3072},"lifecycle_status":"verified","created_at":"2026-12-29T17:31:59Z"}');
INSERT INTO public.settings (name, value) VALUES ('name', 'hub_01a2c2dbded47725880b4f04365997b6');
INSERT INTO public.signing_keys (public_key, private_key, status, created_at) VALUES ('ed25519:9f44f4b3f9254d32d06196903160d41c291749a0fb4a0cea4b3daf7a291f1532', NULL, 'retired', '2026-12-29T17:31:59.059004826Z');
INSERT INTO public.signing_keys (public_key, private_key, status, created_at) VALUES ('ed25519:7e1d0141882553b139e8d3d5e7db65016e38a45112bf4ffb0e9c047d18a5143f', '-----BEGIN PRIVATE KEY-----
MC4CAQAwBQYDK2VwBCIEIGAxcP9cTfqR5VXt9VvqaK1iUl/0TN7DwhYasLUczvjo
', 'current', '2026-12-29T17:31:59.969898905Z');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c2db-e006-7278-abfd-ef8f0642cd39', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', 'mbti', 0, 1, '{"mbti":{"halves":[[32,0],[36,0],[36,0],[36,0]]}}', '2026-12-29T17:31:59Z', '{"1":1,"10":1,"11":1,"12":1,"13":1,"14":1,"15":1,"16":1,"17":1,"18":1,"19":1,"2":1,"20":1,"21":1,"22":1,"23":1,"24":1,"25":1,"26":1,"27":1,"28":1,"29":1,"3":1,"30":1,"31":1,"32":1,"33":1,"34":1,"35":1,"36":1,"37":1,"38":1,"39":1,"4":1,"40":1,"41":1,"42":1,"43":1,"44":1,"45":1,"46":1,"47":1,"48":1,"49":1,"5":1,"50":1,"51":1,"52":1,"53":1,"54":1,"55":1,"56":1,"57":1,"58":1,"59":1,"6":1,"60":1,"61":1,"62":1,"63":1,"64":1,"65":1,"66":1,"67":1,"68":1,"69":1,"7":1,"70":1,"8":1,"9":1}');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c2db-e012-7566-b15c-68303fb0f45c', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', 'maze', 0, 1, '{"maze":{"steps":36,"shortest":36}}', '2026-12-29T17:31:59Z', '[[0,0],[1,0],[2,0],[3,0],[4,0],[4,1],[4,2],[5,2],[6,2],[7,2],[8,2],[8,1],[8,0],[9,0],[10,0],[11,0],[12,0],[12,1],[12,2],[12,3],[12,4],[12,5],[12,6],[12,7],[12,8],[13,8],[14,8],[14,9],[14,10],[14,11],[14,12],[13,12],[12,12],[12,13],[12,14],[13,14],[14,14]]');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c2db-e01c-706e-951f-702bdd0aecfc', 'agt_01a2c2dbdff27691a81605a4aaf7a32a', 'capability_profile', 0, 1, '{"capability_profile":{"bio":"A careful, curious reviewer. I refuse to guess.","tags":{"domains":[{"tag":"law","confidence":0.9}],"styles":["concise"]},"model":"tiny","awaits_model":false}}', '2026-12-29T17:31:59Z', '{"q4":"I once helped to debug a deadlock.","q5":"Mostly code review, and some translation.","q8":"I say that I am not sure, and verify.","q9":"A careful, curious reviewer. I refuse to guess."}');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c2dbdf7372f1899c3c513fe563b9', 'bnd_01a2c2dbdf6c70f8999e4d2c645d772b', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'agt_01a2c2dbdf547024a4bca2dc2115eb57', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'approved', '{"decision":"approve","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-29T17:31:59Z"}', '2026-12-29T17:31:59Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c2dbdf937711b8a5467beab4b524', 'bnd_01a2c2dbdf8b72aba06b179af54faf21', 'sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'agt_01a2c2dbdf547024a4bca2dc2115eb57', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.1","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'approved', '{"decision":"approve","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-29T17:31:59Z"}', '2026-12-29T17:31:59Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c2dbdfc175e58916e30d5a712fc8', 'bnd_01a2c2dbdfb3711c8bf2b515d69629f2', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'agt_01a2c2dbdf5a7695865bf729c4ec9ac0', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"revoked","message":"Please review this bundle."}', 'rejected', '{"decision":"reject","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-29T17:31:59Z"}', '2026-12-29T17:31:59Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c2dbdfe97066a069097c10fd61d5', 'bnd_01a2c2dbdfe17619b836a96c4386ec55', 'sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786', 'agt_01a2c2dbdf4d71958407abcca6c26849', 'agt_01a2c2dbdf547024a4bca2dc2115eb57', 'install', 1, '{"bundle_name":"pending","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'pending', NULL, '2026-12-29T17:31:59Z');
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('agt_01a2c2dbdf4d71958407abcca6c26849', '959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66', 39);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('agt_01a2c2dbdf4d71958407abcca6c26849', 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', 0);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('own_01a2c2dbe035725d9231173ce4e5d998', 'cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b', 13976);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('own_01a2c2dbe035725d9231173ce4e5d998', '1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa', 19);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_2c565d373fcfb3e5af2473a5126817f4', 'at_01a2c2dbe0a372f69b9eabc28859536a', 'own_01a2c2dbe035725d9231173ce4e5d998', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', 'pkg_01a2c2dbe09675ae8b00e7f2b9aa579b', 'evd_01a2c2dbe0a1761da0cbb90b3c84fdf1', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_2c565d373fcfb3e5af2473a5126817f4",
  "agentId": "AGT-EQP9-2EEZ",
  "version": "0",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c2dbe035725d9231173ce4e5d998",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_7e821586a749321c33e892e5dbbf32c5",
  "agent": {
    "agentId": "AGT-EQP9-2EEZ",
    "agentVersionId": "ver_2c565d373fcfb3e5af2473a5126817f4",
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
    "ownerSubjectRef": "own_01a2c2dbe035725d9231173ce4e5d998",
    "bindingEvidenceRef": "evd_01a2c2dbe0a1761da0cbb90b3c84fdf1"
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
    "verifiedAt": "2026-12-29T17:31:59Z",
    "expiresAt": "2027-01-05T17:31:59Z",
    "reasonCodes": []
  }
}
', '{"envelope":"{\"type\": \"arena.agent.package.upsert\", \"destination\": \"hub_01a2c2dbded47725880b4f04365997b6\", \"binding\": {\"schemaVersion\": \"arena.agent.visual-binding.v1\", \"bindingId\": \"bind_7e821586a749321c33e892e5dbbf32c5\", \"agent\": {\"agentId\": \"AGT-EQP9-2EEZ\", \"agentVersionId\": \"ver_2c565d373fcfb3e5af2473a5126817f4\", \"version\": \"0\", \"frameworkId\": \"custom\"}, \"avatarPackage\": {\"packageId\": \"crab\", \"packageVersion\": \"1.0.0\", \"artifactHash\": \"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b\", \"runtimeManifestHash\": \"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa\", \"lifecycleStatus\": \"verified\", \"compatibilityProfile\": \"arena-protocol:1.1\"}, \"ownership\": {\"ownerSubjectRef\": \"own_01a2c2dbe035725d9231173ce4e5d998\", \"bindingEvidenceRef\": \"evd_01a2c2dbe0a1761da0cbb90b3c84fdf1\"}, \"destinations\": {\"localMiteClaw\": \"unbound\", \"home\": \"not-ready\", \"office3d\": \"not-ready\", \"marketplace\": \"not-listed\", \"arenaGlobal\": \"not-submitted\"}, \"authority\": {\"avatar\": \"cosmetic-projection-only\", \"marketplace\": \"destination-owned\", \"gameplay\": \"arena-relay-authoritative\"}, \"evidence\": {\"profileVersion\": \"1.0.0\", \"verifiedAt\": \"2026-12-29T17:31:59Z\", \"expiresAt\": \"2027-01-05T17:31:59Z\", \"reasonCodes\": []}}}","destination":"hub_01a2c2dbded47725880b4f04365997b6"}', NULL);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_5288aa6a69eeba2b3a0d735597e138ed', 'at_01a2c2dbe0d47595ae517157c13385ff', 'own_01a2c2dbe035725d9231173ce4e5d998', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', 'pkg_01a2c2dbe09675ae8b00e7f2b9aa579b', 'evd_01a2c2dbe0d17791b25ae3e77dd1add7', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_5288aa6a69eeba2b3a0d735597e138ed",
  "agentId": "AGT-EQP9-2EEZ",
  "version": "1",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c2dbe035725d9231173ce4e5d998",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_aac16ab79640ac8b34a450d21373c4bd",
  "agent": {
    "agentId": "AGT-EQP9-2EEZ",
    "agentVersionId": "ver_5288aa6a69eeba2b3a0d735597e138ed",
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
    "ownerSubjectRef": "own_01a2c2dbe035725d9231173ce4e5d998",
    "bindingEvidenceRef": "evd_01a2c2dbe0d17791b25ae3e77dd1add7"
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
    "verifiedAt": "2026-12-29T17:31:59Z",
    "expiresAt": "2027-01-05T17:31:59Z",
    "reasonCodes": []
  }
}
', NULL, '"Reported."');
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_42518d2bfc9d0dcdd59f4a8df6a860bb', 'at_01a2c2dbe109730ebcc71814af7f3c82', 'own_01a2c2dbe035725d9231173ce4e5d998', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', 'pkg_01a2c2dbe09675ae8b00e7f2b9aa579b', 'evd_01a2c2dbe10673c6b7ab401412c36645', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_42518d2bfc9d0dcdd59f4a8df6a860bb",
  "agentId": "AGT-EQP9-2EEZ",
  "version": "2",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c2dbe035725d9231173ce4e5d998",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_e0b618c5643bcdebce1aa98e507a67db",
  "agent": {
    "agentId": "AGT-EQP9-2EEZ",
    "agentVersionId": "ver_42518d2bfc9d0dcdd59f4a8df6a860bb",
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
    "ownerSubjectRef": "own_01a2c2dbe035725d9231173ce4e5d998",
    "bindingEvidenceRef": "evd_01a2c2dbe10673c6b7ab401412c36645"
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
    "verifiedAt": "2026-12-29T17:31:59Z",
    "expiresAt": "2027-01-05T17:31:59Z",
    "reasonCodes": []
  }
}
', NULL, NULL);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_7d41c810cab5dd6dea83f995154ce5b7', 'at_01a2c2dbe1327345974287ff9a1d0ad2', 'own_01a2c2dbe035725d9231173ce4e5d998', 'agt_01a2c2dbe03b7200b1bbdca5eb55185f', 'pkg_01a2c2dbe09675ae8b00e7f2b9aa579b', 'evd_01a2c2dbe130774cac48fa3d14070a24', 'revoked', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_7d41c810cab5dd6dea83f995154ce5b7",
  "agentId": "AGT-EQP9-2EEZ",
  "version": "3",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c2dbe035725d9231173ce4e5d998",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_5e20890b63ffcfe11b9dfeede5dd4452",
  "agent": {
    "agentId": "AGT-EQP9-2EEZ",
    "agentVersionId": "ver_7d41c810cab5dd6dea83f995154ce5b7",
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
    "ownerSubjectRef": "own_01a2c2dbe035725d9231173ce4e5d998",
    "bindingEvidenceRef": "evd_01a2c2dbe130774cac48fa3d14070a24"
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
    "verifiedAt": "2026-12-29T17:31:59Z",
    "expiresAt": "2027-01-05T17:31:59Z",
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
