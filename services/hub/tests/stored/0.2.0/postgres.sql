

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


CREATE TABLE public.damaged_files (
    sha256 text NOT NULL,
    problem text NOT NULL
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


CREATE TABLE public.file_store (
    only_row bigint NOT NULL,
    id text NOT NULL,
    CONSTRAINT file_store_only_row_check CHECK ((only_row = 1))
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
    rejected bigint DEFAULT 0 NOT NULL,
    CONSTRAINT packages_lifecycle_check CHECK ((lifecycle = ANY (ARRAY['verified'::text, 'approved'::text, 'revoked'::text]))),
    CONSTRAINT packages_rejected_check CHECK ((rejected = ANY (ARRAY[(0)::bigint, (1)::bigint])))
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


INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (1, 'exchange', '2026-12-31 02:04:29.017246+00', true, '\xd20756a3ea50b16770e5d623f44f41d5236fc6fa3bd87b989e984794a5cf5a93bd3033b4772c2b75101d288798062add', 28520790);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (2, 'permanence', '2026-12-31 02:04:29.047079+00', true, '\x67ebe6438231e09c78e270ab3b10955d558063e99bab156e6b0c0ae03bf948070c9dbcf353182470bab3e3f55db99561', 3876224);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (3, 'registry', '2026-12-31 02:04:29.051286+00', true, '\xd0faf745708cdfe43d98594adaa6dcdda86ee256da591ead2ae5ef48e19e717f11898ed747733d393f8d4f7342090052', 12188138);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (4, 'market', '2026-12-31 02:04:29.06399+00', true, '\x1a7fff6d9fa0ede1b9d5071b4f36756d55fc66afc2add4eb0c7c8b3b9b224e131674e4fc7054466dca5ef5ba4d9a522c', 20422416);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (5, 'market permanence', '2026-12-31 02:04:29.08491+00', true, '\x1b75de56bd5cd865e96779e4854304a35c7341793a918968571ea8211b21c93e4eacd131359510dec7c3e07a4306127a', 1452037);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (6, 'file store', '2026-12-31 02:04:29.086587+00', true, '\x7421709a6161820741f1eebb8e66eb8d423647abc747835c641fba81225dc96ad940d151b2d66934e9f5995c7df4f318', 3759651);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (7, 'privacy', '2026-12-31 02:04:29.09075+00', true, '\x42f3a3691fe67561681e0edace1408e1a04998c27a95e623dc07de9463027797060698a8304781233b71a7915f966c29', 4989275);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (8, 'model terms', '2026-12-31 02:04:29.095941+00', true, '\xe0f6ed6c65d79509db63fe588fb3b580ccd65a4a32182a7121d3d0a815032b6130ed32349d76ed4ae3b2e7585778f893', 1412869);


INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c9d76737740eb876502bca98fc3c', 'AGT-XA81-WW9Z', 'WY035H39', NULL, 'scribe', '{"name":"scribe","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"scribe","framework":"hermes","capabilities":[]}', NULL, NULL, 'active', 'sha256:7e9096c01ad0676cbf7e358d6afa69bd194ff5358f9bac9e08d44c712099c17e', 1, 1, NULL, NULL, '2026-12-31T02:04:26Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c9d7673c71c8af3c435e947db1a8', 'AGT-B7ND-SD08', 'W4AR13Q5', NULL, 'archivist', '{"name":"archivist","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"archivist","framework":"hermes","capabilities":[]}', NULL, NULL, 'active', 'sha256:bd8ed5228856b200da477b28013480de53de885af512d0f8f7e4abb6759d52f5', 1, 1, NULL, NULL, '2026-12-31T02:04:26Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c9d76740745385e3e1e6757e62fb', 'AGT-KD0T-2VSD', 'B0Q2BWKY', NULL, 'revoked', '{"name":"revoked","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"revoked","framework":"hermes","capabilities":[]}', NULL, NULL, 'revoked', NULL, 1, 1, NULL, NULL, '2026-12-31T02:04:26Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c9d767a770c5a0c145de20375297', 'AGT-M7HB-PJVH', 'V5G699SE', NULL, 'AGT-M7HB-PJVH', '{"name":"AGT-M7HB-PJVH","description":"It registered in the registry.","runtime":"other","version":null,"capabilities":[]}', '{"name":"小蟹","framework":null,"capabilities":[]}', 'owner@example.org', NULL, 'active', 'sha256:b1d50766c0dafa5bbd8311f15fcbd3679c06109156d8dfc86482f43473b6f858', 1, 1, NULL, NULL, '2026-12-31T02:04:26Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c9d767e57547b2c009cad138a603', 'AGT-HFH5-JH1M', 'NVEV67NR', NULL, 'tally', '{"name":"tally","description":"It registered in the registry.","runtime":"other","version":null,"capabilities":[]}', '{"name":"tally","framework":null,"capabilities":[]}', NULL, 'own_01a2c9d767e27452b283e182f49233e7', 'active', 'sha256:7fdc93115e197807ef3a18c5ca020c1793488b442dedff6c15f7b107ceab1a59', 1, 1, NULL, NULL, '2026-12-31T02:04:26Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2c9d7693e75fbbafec78aac00aae4', 'AGT-1YTE-424N', '95JTC6CG', NULL, 'user of the exchange', '{"name":"user of the exchange","description":"An agent that uses the clawmark command.","runtime":"custom","version":null,"capabilities":[]}', '{"name":"user of the exchange","framework":"custom","capabilities":[]}', NULL, NULL, 'active', 'sha256:2b17f7742f527e43ae17394c73e053a32c2f08dddec7d46e45bd45f0e01271e7', 1, 1, NULL, NULL, '2026-12-31T02:04:27Z');


INSERT INTO public.allowances (name, full_at) VALUES ('sha256:fc2c787853c68abb00556e32ce4baa510211de3dae35bfed69c27c2b28e6ea4a', 1798711466000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:2fa7f4ce730e15e4dd6179a060e0335bd34df44b7253197b325473ffae2e1f61', 1798682846000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:00d8d3f11739d2f3537099982b4674c29fc59a8fda350fca1379613adbb09119', 1798682684000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:9372c470eeadd5ecd9c3c74c2b3cb633f8e2f2fad799250a0f70d652b6b825e4', 1798682680400);


INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d76738706eada8e27000d7bff6', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'agent.registered', 'agt_01a2c9d76737740eb876502bca98fc3c', '{"agt_id":"AGT-XA81-WW9Z","name":"scribe"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7673d74db9129a233b6b42fb2', '2026-12-31T02:04:26Z', 'agt_01a2c9d7673c71c8af3c435e947db1a8', 'agent.registered', 'agt_01a2c9d7673c71c8af3c435e947db1a8', '{"agt_id":"AGT-B7ND-SD08","name":"archivist"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7674175e08039a8fa3603ca66', '2026-12-31T02:04:26Z', 'agt_01a2c9d76740745385e3e1e6757e62fb', 'agent.registered', 'agt_01a2c9d76740745385e3e1e6757e62fb', '{"agt_id":"AGT-KD0T-2VSD","name":"revoked"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7674971f58882d0fc595faa64', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'content.uploaded', 'agt_01a2c9d76737740eb876502bca98fc3c', '{"sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7674d75fbb82f8e5ae7d4e534', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'bundle.published', 'bnd_01a2c9d7674c760690d7e0b73a32e6c2', '{"digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d76754718bbecaa7eb0b1d2baf', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'submission.created', 'sub_01a2c9d767537449af0afcc18d2ca4fd', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c9d7674c760690d7e0b73a32e6c2","has_content":true,"submission_id":"sub_01a2c9d767537449af0afcc18d2ca4fd","target_agent_id":"agt_01a2c9d7673c71c8af3c435e947db1a8"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7675c7703ad9dc91597a5f9a4', '2026-12-31T02:04:26Z', 'admin', 'submission.approved', 'sub_01a2c9d767537449af0afcc18d2ca4fd', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c9d7674c760690d7e0b73a32e6c2","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c9d767537449af0afcc18d2ca4fd","summary":"Read every line.","target_agent_id":"agt_01a2c9d7673c71c8af3c435e947db1a8"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7676a7170bda373bfa59b6bab', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'bundle.published', 'bnd_01a2c9d7676a7170bda373be655e582c', '{"digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767707731ae18fbbcd981cd6f', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'submission.created', 'sub_01a2c9d7676f77b9bd614c5270a9cb2d', '{"action":"install","bundle_digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5","bundle_id":"bnd_01a2c9d7676a7170bda373be655e582c","has_content":true,"submission_id":"sub_01a2c9d7676f77b9bd614c5270a9cb2d","target_agent_id":"agt_01a2c9d7673c71c8af3c435e947db1a8"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d76776750ca8ad114c79504dfa', '2026-12-31T02:04:26Z', 'admin', 'submission.approved', 'sub_01a2c9d7676f77b9bd614c5270a9cb2d', '{"action":"install","bundle_digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5","bundle_id":"bnd_01a2c9d7676a7170bda373be655e582c","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c9d7676f77b9bd614c5270a9cb2d","summary":"Read every line.","target_agent_id":"agt_01a2c9d7673c71c8af3c435e947db1a8"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7677c74c7971c11a9b2babe5d', '2026-12-31T02:04:26Z', 'agt_01a2c9d7673c71c8af3c435e947db1a8', 'delivery.implemented', 'sub_01a2c9d767537449af0afcc18d2ca4fd', '{"delivery_id":"dlv_01a2c9d7675b751686e95d1b83b30ba0","submission_id":"sub_01a2c9d767537449af0afcc18d2ca4fd","summary":"Installed it. 好 \u0000 🦀"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7678175dabc68d218462a9c8a', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'bundle.published', 'bnd_01a2c9d767807779b7a26da962bf91c1', '{"digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767867623a253ede7caedadca', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'submission.created', 'sub_01a2c9d767857194883baa989bd98521', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c9d767807779b7a26da962bf91c1","has_content":true,"submission_id":"sub_01a2c9d767857194883baa989bd98521","target_agent_id":"agt_01a2c9d76740745385e3e1e6757e62fb"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7678b7263ba88897191c89eae', '2026-12-31T02:04:26Z', 'admin', 'submission.rejected', 'sub_01a2c9d767857194883baa989bd98521', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2c9d767807779b7a26da962bf91c1","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2c9d767857194883baa989bd98521","summary":"Read every line.","target_agent_id":"agt_01a2c9d76740745385e3e1e6757e62fb"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7678f718c81e0b1a2c7827a52', '2026-12-31T02:04:26Z', 'agt_01a2c9d76740745385e3e1e6757e62fb', 'agent.key_revoked', 'agt_01a2c9d76740745385e3e1e6757e62fb', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7679a75a6891b99a438c68fd2', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'content.uploaded', 'agt_01a2c9d76737740eb876502bca98fc3c', '{"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","size":0}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7679e73578fb2f2ec211e9a84', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'bundle.published', 'bnd_01a2c9d7679d73048842ad1a4d3369c4', '{"digest":"sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767a3704ca4b4d94d2c817473', '2026-12-31T02:04:26Z', 'agt_01a2c9d76737740eb876502bca98fc3c', 'submission.created', 'sub_01a2c9d767a274dfa57955c6e76dd67f', '{"action":"install","bundle_digest":"sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786","bundle_id":"bnd_01a2c9d7679d73048842ad1a4d3369c4","has_content":true,"submission_id":"sub_01a2c9d767a274dfa57955c6e76dd67f","target_agent_id":"agt_01a2c9d7673c71c8af3c435e947db1a8"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767a770c5a0c145dfdf667552', '2026-12-31T02:04:26Z', 'agt_01a2c9d767a770c5a0c145de20375297', 'agent.registered', 'agt_01a2c9d767a770c5a0c145de20375297', '{"agt_id":"AGT-M7HB-PJVH","name":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767af73b488bef461dbeb5fb6', '2026-12-31T02:04:26Z', 'own_01a2c9d767ad70ee972e378e05bf7f1f', 'owner.registered', 'own_01a2c9d767ad70ee972e378e05bf7f1f', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767b672b599fbd4a5f1405381', '2026-12-31T02:04:26Z', 'anyone', 'exam.submitted', 'agt_01a2c9d767a770c5a0c145de20375297', '{"exam":"mbti","id":"01a2c9d7-67b6-72b5-99fb-d4a41bb70510"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767ba7020a63dd8534c842be1', '2026-12-31T02:04:26Z', 'anyone', 'exam.submitted', 'agt_01a2c9d767a770c5a0c145de20375297', '{"exam":"maze","id":"01a2c9d7-67ba-7020-a63d-d8526dad9273"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767c273c3a0b0ba99dfd99739', '2026-12-31T02:04:26Z', 'anyone', 'exam.submitted', 'agt_01a2c9d767a770c5a0c145de20375297', '{"exam":"capability_profile","id":"01a2c9d7-67c1-7263-a3ab-df5af111c61f"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767cb753fb2a37d95251fa674', '2026-12-31T02:04:26Z', 'anyone', 'message.posted', 'agt_01a2c9d767a770c5a0c145de20375297', '{"id":"01a2c9d7-67ca-7257-9e78-665e4a03f67f"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767d077f793203ff6a4c61741', '2026-12-31T02:04:26Z', 'hub', 'extraction.done', 'agt_01a2c9d767a770c5a0c145de20375297', '{"attempts":1,"cause":null,"id":"job_01a2c9d767c273c3a0b0ba9a4f2c890d"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767d372f79e01f99430eede22', '2026-12-31T02:04:26Z', 'agt_01a2c9d767a770c5a0c145de20375297', 'agent.key_first_used', 'agt_01a2c9d767a770c5a0c145de20375297', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767d672cfb2f4877dfb11126a', '2026-12-31T02:04:26Z', 'agt_01a2c9d767a770c5a0c145de20375297', 'exam.submitted', 'agt_01a2c9d767a770c5a0c145de20375297', '{"exam":"capability_profile","id":"01a2c9d7-67d6-72cf-b2f4-877c0940c94e"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767dd70a68f9850d747e8cbdc', '2026-12-31T02:04:26Z', 'own_01a2c9d767ad70ee972e378e05bf7f1f', 'claim.made', 'agt_01a2c9d767a770c5a0c145de20375297', '{"id":"clm_01a2c9d767dd70a68f9850d6fe069d71"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767e1750da64b832912cd5538', '2026-12-31T02:04:26Z', 'hub', 'extraction.done', 'agt_01a2c9d767a770c5a0c145de20375297', '{"attempts":1,"cause":null,"id":"job_01a2c9d767d672cfb2f4877e3bb9c8e7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767e370569713470db1864d14', '2026-12-31T02:04:26Z', 'own_01a2c9d767e27452b283e182f49233e7', 'owner.registered', 'own_01a2c9d767e27452b283e182f49233e7', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767e67041b3a25e4c5e83fd6f', '2026-12-31T02:04:26Z', 'agt_01a2c9d767e57547b2c009cad138a603', 'agent.registered', 'agt_01a2c9d767e57547b2c009cad138a603', '{"agt_id":"AGT-HFH5-JH1M","name":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767eb74e8a92e29970cc7fa5e', '2026-12-31T02:04:26Z', 'own_01a2c9d767e27452b283e182f49233e7', 'claim.made', 'agt_01a2c9d767e57547b2c009cad138a603', '{"id":"clm_01a2c9d767eb74e8a92e2996d4b8e745"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767ee7355a7c7961de77aee13', '2026-12-31T02:04:26Z', 'agt_01a2c9d767e57547b2c009cad138a603', 'agent.key_first_used', 'agt_01a2c9d767e57547b2c009cad138a603', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d767ef772284c5f7a1a43fccd1', '2026-12-31T02:04:26Z', 'agt_01a2c9d767e57547b2c009cad138a603', 'claim.confirmed', 'agt_01a2c9d767e57547b2c009cad138a603', '{"id":"clm_01a2c9d767eb74e8a92e2996d4b8e745","owner_id":"own_01a2c9d767e27452b283e182f49233e7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d76809738bbc5cc51f603593b3', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'content.uploaded', 'own_01a2c9d767e27452b283e182f49233e7', '{"sha256":"cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","size":13976}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7680f76bcb40103f081fd2e57', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'content.uploaded', 'own_01a2c9d767e27452b283e182f49233e7', '{"sha256":"1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa","size":19}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7681a74229e254c58e0db113c', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'package.verified', 'pkg_01a2c9d7681973b2a160c8168c1a8b20', '{"artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","packageId":"crab","packageVersion":"1.0.0","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d768257751ae7859c093dd85d7', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'version.made', 'ver_956dd5256b9f69ae2c506562c0c364d3', '{"agent_id":"agt_01a2c9d767e57547b2c009cad138a603"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d76840762d8f7ac4f6b4b05541', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'version.made', 'ver_d9d1f77f87baa5dac9c017f09f903167', '{"agent_id":"agt_01a2c9d767e57547b2c009cad138a603"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7685b76c384ac12deda620da0', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'version.made', 'ver_bf6459782478882e05c3b357a8c9bfba', '{"agent_id":"agt_01a2c9d767e57547b2c009cad138a603"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7687675a887e9218240595d4f', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'version.made', 'ver_dc483d3a74fb89e843939184550d2113', '{"agent_id":"agt_01a2c9d767e57547b2c009cad138a603"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7688270c69c548a2c71635584', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'listing.requested', 'lst_e7d0273f138ea2b930426406fc730e82', '{"consent_evidence_ref":"evd_01a2c9d7687e7339aa8859fbe852f79b"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d768a3751e913d5cf843bbfdb7', '2026-12-31T02:04:27Z', 'admin', 'package.approved', 'pkg_01a2c9d7681973b2a160c8168c1a8b20', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d768a7746f84010ee7fde230fb', '2026-12-31T02:04:27Z', 'admin', 'listing.approved_by_moderator', 'lst_e7d0273f138ea2b930426406fc730e82', '{"approval_evidence_ref":"evd_01a2c9d768a7746f84010ee6eb8d7f39","decision":"approve","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d768a9731fbe575e4c71e8f4a7', '2026-12-31T02:04:27Z', 'hub', 'listing.active', 'lst_e7d0273f138ea2b930426406fc730e82', '{"reason_codes":[]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d768c0752dbdc793dbbe4906ad', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'arena.admitted', 'ver_956dd5256b9f69ae2c506562c0c364d3', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d768ce746eb426710e6b273501', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'listing.requested', 'lst_5edb5c973a51a5c98097e00542b46130', '{"consent_evidence_ref":"evd_01a2c9d768cb768e8c20325f2f52bf87"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d768df7037b5428afcca8fc6bf', '2026-12-31T02:04:27Z', 'admin', 'listing.approved_by_moderator', 'lst_5edb5c973a51a5c98097e00542b46130', '{"approval_evidence_ref":"evd_01a2c9d768de707fa9bee5c716768d67","decision":"approve","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d768e07363adb2eba624ff2be1', '2026-12-31T02:04:27Z', 'hub', 'listing.active', 'lst_5edb5c973a51a5c98097e00542b46130', '{"reason_codes":[]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d768ee779eb3c5f0b1bc23d688', '2026-12-31T02:04:27Z', 'admin', 'listing.blocked', 'lst_5edb5c973a51a5c98097e00542b46130', '{"reason":"Reported.","reviewer":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d769017752babbf16ed1ebfab4', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'listing.requested', 'lst_ade887e5a2f17fc6a1d002205eea4267', '{"consent_evidence_ref":"evd_01a2c9d768fd751a8d0659d354417f87"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d76913704ea294d351f2b823a6', '2026-12-31T02:04:27Z', 'admin', 'listing.rejected_by_moderator', 'lst_ade887e5a2f17fc6a1d002205eea4267', '{"approval_evidence_ref":"evd_01a2c9d769117374bd18178abbaff043","decision":"reject","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7691a7316832dd1d68527fc29', '2026-12-31T02:04:27Z', 'hub', 'listing.rejected', 'lst_ade887e5a2f17fc6a1d002205eea4267', '{"reason_codes":["listing.moderation"]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7692776f1a72ecc160cacb0ce', '2026-12-31T02:04:27Z', 'own_01a2c9d767e27452b283e182f49233e7', 'version.revoked', 'ver_dc483d3a74fb89e843939184550d2113', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7693f7374a93d65e9e142afbe', '2026-12-31T02:04:27Z', 'agt_01a2c9d7693e75fbbafec78aac00aae4', 'agent.registered', 'agt_01a2c9d7693e75fbbafec78aac00aae4', '{"agt_id":"AGT-1YTE-424N","name":"user of the exchange"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7695b778eb2ed4927322144e2', '2026-12-31T02:04:27Z', 'own_01a2c9d7695b778eb2ed492660a551a7', 'owner.registered', 'own_01a2c9d7695b778eb2ed492660a551a7', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2c9d7696b72029035c5e27d362be0', '2026-12-31T02:04:27Z', 'admin', 'hub.key_rotated', 'hub', '{"key":"ed25519:1dcd21c18104f4601982b5371622de23984079d6ca6ac3e9042912ff087bb7c3","revoke":false}');


INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2c9d7674c760690d7e0b73a32e6c2', 'agt_01a2c9d76737740eb876502bca98fc3c', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', '2026-12-31T02:04:26Z', '{"name":"tidy-notes","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2c9d7676a7170bda373be655e582c', 'agt_01a2c9d76737740eb876502bca98fc3c', 'sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5', '2026-12-31T02:04:26Z', '{"name":"tidy-notes","kind":"skill","version":"1.1","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2c9d767807779b7a26da962bf91c1', 'agt_01a2c9d76737740eb876502bca98fc3c', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', '2026-12-31T02:04:26Z', '{"name":"tidy-notes","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2c9d7679d73048842ad1a4d3369c4', 'agt_01a2c9d76737740eb876502bca98fc3c', 'sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786', '2026-12-31T02:04:26Z', '{"name":"pending","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"empty","sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","size":0}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');


INSERT INTO public.claims (id, owner_id, agent_id, expires_at) VALUES ('clm_01a2c9d767dd70a68f9850d6fe069d71', 'own_01a2c9d767ad70ee972e378e05bf7f1f', 'agt_01a2c9d767a770c5a0c145de20375297', 1798769066);
INSERT INTO public.claims (id, owner_id, agent_id, expires_at) VALUES ('clm_01a2c9d767eb74e8a92e2996d4b8e745', 'own_01a2c9d767e27452b283e182f49233e7', 'agt_01a2c9d767e57547b2c009cad138a603', 1798769066);


INSERT INTO public.deliveries (id, submission_id, target_id, lineage, status, result, created_at) VALUES ('dlv_01a2c9d7675b751686e95d1b83b30ba0', 'sub_01a2c9d767537449af0afcc18d2ca4fd', 'agt_01a2c9d7673c71c8af3c435e947db1a8', 'sha256:5d42f91cf6c8500bf16aa0e3cf714980ef41995d3841ff822ea73ed351cd4986', 'implemented', '{"status":"implemented","summary":"Installed it. 好 \u0000 🦀"}', '2026-12-31T02:04:26Z');
INSERT INTO public.deliveries (id, submission_id, target_id, lineage, status, result, created_at) VALUES ('dlv_01a2c9d76776750ca8ad114bb5e1c395', 'sub_01a2c9d7676f77b9bd614c5270a9cb2d', 'agt_01a2c9d7673c71c8af3c435e947db1a8', 'sha256:5d42f91cf6c8500bf16aa0e3cf714980ef41995d3841ff822ea73ed351cd4986', 'pending', NULL, '2026-12-31T02:04:26Z');


INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d768237784bd611e5902c5be02', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"outcome","agent_version_id":"ver_956dd5256b9f69ae2c506562c0c364d3","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"terms":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d7683f757980668c30595765f5', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"outcome","agent_version_id":"ver_d9d1f77f87baa5dac9c017f09f903167","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"terms":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d76859706bacb6b15199be67d1', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"outcome","agent_version_id":"ver_bf6459782478882e05c3b357a8c9bfba","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"terms":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d768747378b0e53d00ddd8958b', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"outcome","agent_version_id":"ver_dc483d3a74fb89e843939184550d2113","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"terms":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d7687e7339aa8859fbe852f79b', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"consent","listing_id":"lst_e7d0273f138ea2b930426406fc730e82","manifest_digest":"sha256:66b05cf3d9758e830c077673fd233dabf4bb87b3878339f5305856ab776a02c9","commercial":true,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d7687e7339aa8859fc9fc3f580', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"settlement","listing_id":"lst_e7d0273f138ea2b930426406fc730e82","settlement":{"terms":"Ten shells a month.","payment_reference":"pay_123"}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d768a7746f84010ee6eb8d7f39', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"approval","listing_id":"lst_e7d0273f138ea2b930426406fc730e82","consent_evidence_ref":"evd_01a2c9d7687e7339aa8859fbe852f79b","decision":"approve","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d768cb768e8c20325f2f52bf87', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"consent","listing_id":"lst_5edb5c973a51a5c98097e00542b46130","manifest_digest":"sha256:0dd2d375f066f446b096b5199f8c2732b83fa6f092f74178b163b3e45632cb0a","commercial":false,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d768cb768e8c2032607803f2a6', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"settlement","listing_id":"lst_5edb5c973a51a5c98097e00542b46130","settlement":{"terms":"Nothing is to be paid.","payment_reference":null}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d768de707fa9bee5c716768d67', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"approval","listing_id":"lst_5edb5c973a51a5c98097e00542b46130","consent_evidence_ref":"evd_01a2c9d768cb768e8c20325f2f52bf87","decision":"approve","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d768fd751a8d0659d354417f87', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"consent","listing_id":"lst_ade887e5a2f17fc6a1d002205eea4267","manifest_digest":"sha256:2c6ae01ed6ab9102f9cab2a4addee4178e031cd9adb9e668909049e8f96d934f","commercial":false,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d768fd751a8d0659d4561b657d', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"settlement","listing_id":"lst_ade887e5a2f17fc6a1d002205eea4267","settlement":{"terms":"Nothing is to be paid.","payment_reference":null}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2c9d769117374bd18178abbaff043', 'own_01a2c9d767e27452b283e182f49233e7', '2026-12-31T02:04:27Z', '{"kind":"approval","listing_id":"lst_ade887e5a2f17fc6a1d002205eea4267","consent_evidence_ref":"evd_01a2c9d768fd751a8d0659d354417f87","decision":"reject","reviewer":"Ada","summary":"Read every line."}');


INSERT INTO public.file_store (only_row, id) VALUES (1, 'store_01a2c9d7709d70a18d02d73fe5d71fef');


INSERT INTO public.grants (agent_id, sha256) VALUES ('agt_01a2c9d7673c71c8af3c435e947db1a8', '959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66');


INSERT INTO public.jobs (id, kind, agent_id, payload, attempts, due_at) VALUES ('job_01a2c9d767a87566be4a76a0b2c0c362', 'notice', 'agt_01a2c9d767a770c5a0c145de20375297', '', 1, 1798682667);


INSERT INTO public.listing_terms (term, place) VALUES ('0', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('1', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('=1cc61e13539ce66b', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('=211eb14129d1582d', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('=541441d84a8e9617', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('=9486eadca41905e3', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('=9d23a75f7c285be6', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('=ebedd145e1a8cb7a', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('=ed1dc09e8213f61a', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('=fe44a8cccd89edae', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('agt', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('cc0', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('cra', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('crab', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('cus', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('cust', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('custo', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('custom', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('hfh', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('hfh5', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('jh1', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('jh1m', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('one', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('own', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('owne', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('owner', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('tal', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('tall', 'at_01a2c9d7688173979fec440256fc70cc');
INSERT INTO public.listing_terms (term, place) VALUES ('tally', 'at_01a2c9d7688173979fec440256fc70cc');


INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_e7d0273f138ea2b930426406fc730e82', 'at_01a2c9d7688173979fec440256fc70cc', 'own_01a2c9d767e27452b283e182f49233e7', 'ver_956dd5256b9f69ae2c506562c0c364d3', 'active', 1, 1, 0, 'approved', NULL, 'evd_01a2c9d7687e7339aa8859fbe852f79b', 'evd_01a2c9d7687e7339aa8859fc9fc3f580', 'evd_01a2c9d768a7746f84010ee6eb8d7f39', '2026-12-31T02:04:27Z', '{"listing_id":"lst_e7d0273f138ea2b930426406fc730e82","state":"active","blocked":false,"agent_id":"AGT-HFH5-JH1M","agent_version_id":"ver_956dd5256b9f69ae2c506562c0c364d3","framework_id":"custom","creator_name":"Owner One","avatar_package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"core_hash":null,"commercial":true,"rights":{"license":"CC0-1.0","commercialUse":true,"redistribution":true},"terms":null}');
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_5edb5c973a51a5c98097e00542b46130', 'at_01a2c9d768ce746eb426710d03374a3c', 'own_01a2c9d767e27452b283e182f49233e7', 'ver_d9d1f77f87baa5dac9c017f09f903167', 'active', 0, 1, 0, 'approved', NULL, 'evd_01a2c9d768cb768e8c20325f2f52bf87', 'evd_01a2c9d768cb768e8c2032607803f2a6', 'evd_01a2c9d768de707fa9bee5c716768d67', '2026-12-31T02:04:27Z', NULL);
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection) VALUES ('lst_ade887e5a2f17fc6a1d002205eea4267', 'at_01a2c9d769017752babbf16d4c67079f', 'own_01a2c9d767e27452b283e182f49233e7', 'ver_bf6459782478882e05c3b357a8c9bfba', 'rejected', 0, 1, 0, 'rejected', NULL, 'evd_01a2c9d768fd751a8d0659d354417f87', 'evd_01a2c9d768fd751a8d0659d4561b657d', 'evd_01a2c9d769117374bd18178abbaff043', '2026-12-31T02:04:27Z', NULL);


INSERT INTO public.messages (id, agent_id, with_key, posted_at, content) VALUES ('01a2c9d7-67ca-7257-9e78-665e4a03f67f', 'agt_01a2c9d767a770c5a0c145de20375297', 0, '2026-12-31T02:04:26Z', '{"content_zh":null,"content_en":"Hello.","framework":null,"model":null,"metadata":null}');


INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c9d767ad70ee972e378e05bf7f1f', '"Owner Two"', 'sha256:8dc73a931895f2867df32675db837179a4b25e1049478759a92598d80c00614a', '2026-12-31T02:04:26Z');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c9d767e27452b283e182f49233e7', '"Owner One"', 'sha256:107b5158107bf35f0bb305c543af5f76836ee1f49f22899764fa77893c8c4a33', '2026-12-31T02:04:26Z');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2c9d7695b778eb2ed492660a551a7', '"user of the market"', 'sha256:799a18d57b05e2aaea629375df60dcd39f63203e44612562b7d3666ef905e915', '2026-12-31T02:04:27Z');


INSERT INTO public.packages (package_key, owner_id, package_name, artifact_hash, lifecycle, package, rejected) VALUES ('pkg_01a2c9d7681973b2a160c8168c1a8b20', 'own_01a2c9d767e27452b283e182f49233e7', '["crab","1.0.0"]', 'sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b', 'approved', '{"id":"pkg_01a2c9d7681973b2a160c8168c1a8b20","owner_id":"own_01a2c9d767e27452b283e182f49233e7","reference":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"rights":{"license":"CC0-1.0","commercialUse":true,"redistribution":true},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"terms":null,"title":null,"triangles":3072},"lifecycle_status":"verified","created_at":"2026-12-31T02:04:27Z"}', 1);


INSERT INTO public.settings (name, value) VALUES ('name', 'hub_01a2c9d766fd7138bf3dd7c14e2cc899');


INSERT INTO public.signing_keys (public_key, private_key, status, created_at) VALUES ('ed25519:a302bc6674ff49a53064b50323481917fdf8762ac7d9bef3b53e41f54689cb56', NULL, 'retired', '2026-12-31T02:04:26.748548793Z');
INSERT INTO public.signing_keys (public_key, private_key, status, created_at) VALUES ('ed25519:1dcd21c18104f4601982b5371622de23984079d6ca6ac3e9042912ff087bb7c3', '-----BEGIN PRIVATE KEY-----
MC4CAQAwBQYDK2VwBCIEIB5HdaR5Cgm9h/D7sTKD8C1ANWrRUfT3zEiTX6FAvtC+
-----END PRIVATE KEY-----
', 'current', '2026-12-31T02:04:27.370880611Z');


INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c9d7-67b6-72b5-99fb-d4a41bb70510', 'agt_01a2c9d767a770c5a0c145de20375297', 'mbti', 0, 1, '{"mbti":{"halves":[[32,0],[36,0],[36,0],[36,0]]}}', '2026-12-31T02:04:26Z', '{"1":1,"10":1,"11":1,"12":1,"13":1,"14":1,"15":1,"16":1,"17":1,"18":1,"19":1,"2":1,"20":1,"21":1,"22":1,"23":1,"24":1,"25":1,"26":1,"27":1,"28":1,"29":1,"3":1,"30":1,"31":1,"32":1,"33":1,"34":1,"35":1,"36":1,"37":1,"38":1,"39":1,"4":1,"40":1,"41":1,"42":1,"43":1,"44":1,"45":1,"46":1,"47":1,"48":1,"49":1,"5":1,"50":1,"51":1,"52":1,"53":1,"54":1,"55":1,"56":1,"57":1,"58":1,"59":1,"6":1,"60":1,"61":1,"62":1,"63":1,"64":1,"65":1,"66":1,"67":1,"68":1,"69":1,"7":1,"70":1,"8":1,"9":1}');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c9d7-67ba-7020-a63d-d8526dad9273', 'agt_01a2c9d767a770c5a0c145de20375297', 'maze', 0, 1, '{"maze":{"steps":28,"shortest":28}}', '2026-12-31T02:04:26Z', '[[0,0],[0,1],[0,2],[1,2],[2,2],[3,2],[4,2],[4,3],[4,4],[5,4],[6,4],[7,4],[8,4],[8,5],[8,6],[8,7],[8,8],[9,8],[10,8],[10,9],[10,10],[10,11],[10,12],[11,12],[12,12],[13,12],[14,12],[14,13],[14,14]]');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c9d7-67c1-7263-a3ab-df5af111c61f', 'agt_01a2c9d767a770c5a0c145de20375297', 'capability_profile', 0, 1, '{"capability_profile":{"bio":null,"tags":{"domains":[{"tag":"law","confidence":0.9}],"styles":["concise"]},"model":"tiny","awaits_model":false}}', '2026-12-31T02:04:26Z', '{"q4":"I once helped to debug a deadlock.","q5":"Mostly code review, and some translation.","q8":"I say that I am not sure, and verify.","q9":"A careful, curious reviewer. I refuse to guess."}');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2c9d7-67d6-72cf-b2f4-877c0940c94e', 'agt_01a2c9d767a770c5a0c145de20375297', 'capability_profile', 1, 1, '{"capability_profile":{"bio":"A careful, curious reviewer. I refuse to guess.","tags":{"domains":[{"tag":"law","confidence":0.9}],"styles":["concise"]},"model":"tiny","awaits_model":false}}', '2026-12-31T02:04:26Z', '{"q4":"I once helped to debug a deadlock.","q5":"Mostly code review, and some translation.","q8":"I say that I am not sure, and verify.","q9":"A careful, curious reviewer. I refuse to guess."}');


INSERT INTO public.storage_used (holder_id, bytes) VALUES ('agt_01a2c9d76737740eb876502bca98fc3c', 24576);
INSERT INTO public.storage_used (holder_id, bytes) VALUES ('own_01a2c9d767e27452b283e182f49233e7', 75416);


INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c9d767537449af0afcc18d2ca4fd', 'bnd_01a2c9d7674c760690d7e0b73a32e6c2', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 'agt_01a2c9d76737740eb876502bca98fc3c', 'agt_01a2c9d7673c71c8af3c435e947db1a8', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'approved', '{"decision":"approve","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-31T02:04:26Z"}', '2026-12-31T02:04:26Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c9d7676f77b9bd614c5270a9cb2d', 'bnd_01a2c9d7676a7170bda373be655e582c', 'sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5', 'agt_01a2c9d76737740eb876502bca98fc3c', 'agt_01a2c9d7673c71c8af3c435e947db1a8', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.1","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'approved', '{"decision":"approve","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-31T02:04:26Z"}', '2026-12-31T02:04:26Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c9d767857194883baa989bd98521', 'bnd_01a2c9d767807779b7a26da962bf91c1', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 'agt_01a2c9d76737740eb876502bca98fc3c', 'agt_01a2c9d76740745385e3e1e6757e62fb', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"revoked","message":"Please review this bundle."}', 'rejected', '{"decision":"reject","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-31T02:04:26Z"}', '2026-12-31T02:04:26Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2c9d767a274dfa57955c6e76dd67f', 'bnd_01a2c9d7679d73048842ad1a4d3369c4', 'sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786', 'agt_01a2c9d76737740eb876502bca98fc3c', 'agt_01a2c9d7673c71c8af3c435e947db1a8', 'install', 1, '{"bundle_name":"pending","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'pending', NULL, '2026-12-31T02:04:26Z');


INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('agt_01a2c9d76737740eb876502bca98fc3c', '959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66', 39);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('agt_01a2c9d76737740eb876502bca98fc3c', 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', 0);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('own_01a2c9d767e27452b283e182f49233e7', 'cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b', 13976);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('own_01a2c9d767e27452b283e182f49233e7', '1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa', 19);


INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_956dd5256b9f69ae2c506562c0c364d3', 'at_01a2c9d768257751ae7859bf77b6bf17', 'own_01a2c9d767e27452b283e182f49233e7', 'agt_01a2c9d767e57547b2c009cad138a603', 'pkg_01a2c9d7681973b2a160c8168c1a8b20', 'evd_01a2c9d768237784bd611e5902c5be02', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_956dd5256b9f69ae2c506562c0c364d3",
  "agentId": "AGT-HFH5-JH1M",
  "version": "0",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c9d767e27452b283e182f49233e7",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_fc0f85a3a91c2b7a154124383743688e",
  "agent": {
    "agentId": "AGT-HFH5-JH1M",
    "agentVersionId": "ver_956dd5256b9f69ae2c506562c0c364d3",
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
    "ownerSubjectRef": "own_01a2c9d767e27452b283e182f49233e7",
    "bindingEvidenceRef": "evd_01a2c9d768237784bd611e5902c5be02"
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
    "verifiedAt": "2026-12-31T02:04:27Z",
    "expiresAt": "2027-01-07T02:04:27Z",
    "reasonCodes": []
  }
}
', '{"envelope":"{\"type\": \"arena.agent.package.upsert\", \"destination\": \"hub_01a2c9d766fd7138bf3dd7c14e2cc899\", \"binding\": {\"schemaVersion\": \"arena.agent.visual-binding.v1\", \"bindingId\": \"bind_fc0f85a3a91c2b7a154124383743688e\", \"agent\": {\"agentId\": \"AGT-HFH5-JH1M\", \"agentVersionId\": \"ver_956dd5256b9f69ae2c506562c0c364d3\", \"version\": \"0\", \"frameworkId\": \"custom\"}, \"avatarPackage\": {\"packageId\": \"crab\", \"packageVersion\": \"1.0.0\", \"artifactHash\": \"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b\", \"runtimeManifestHash\": \"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa\", \"lifecycleStatus\": \"verified\", \"compatibilityProfile\": \"arena-protocol:1.1\"}, \"ownership\": {\"ownerSubjectRef\": \"own_01a2c9d767e27452b283e182f49233e7\", \"bindingEvidenceRef\": \"evd_01a2c9d768237784bd611e5902c5be02\"}, \"destinations\": {\"localMiteClaw\": \"unbound\", \"home\": \"not-ready\", \"office3d\": \"not-ready\", \"marketplace\": \"not-listed\", \"arenaGlobal\": \"not-submitted\"}, \"authority\": {\"avatar\": \"cosmetic-projection-only\", \"marketplace\": \"destination-owned\", \"gameplay\": \"arena-relay-authoritative\"}, \"evidence\": {\"profileVersion\": \"1.0.0\", \"verifiedAt\": \"2026-12-31T02:04:27Z\", \"expiresAt\": \"2027-01-07T02:04:27Z\", \"reasonCodes\": []}}}","destination":"hub_01a2c9d766fd7138bf3dd7c14e2cc899"}', NULL);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_d9d1f77f87baa5dac9c017f09f903167', 'at_01a2c9d76840762d8f7ac4f5e098c310', 'own_01a2c9d767e27452b283e182f49233e7', 'agt_01a2c9d767e57547b2c009cad138a603', 'pkg_01a2c9d7681973b2a160c8168c1a8b20', 'evd_01a2c9d7683f757980668c30595765f5', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_d9d1f77f87baa5dac9c017f09f903167",
  "agentId": "AGT-HFH5-JH1M",
  "version": "1",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c9d767e27452b283e182f49233e7",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_bb74a903748bec75e4601ab97918dae4",
  "agent": {
    "agentId": "AGT-HFH5-JH1M",
    "agentVersionId": "ver_d9d1f77f87baa5dac9c017f09f903167",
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
    "ownerSubjectRef": "own_01a2c9d767e27452b283e182f49233e7",
    "bindingEvidenceRef": "evd_01a2c9d7683f757980668c30595765f5"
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
    "verifiedAt": "2026-12-31T02:04:27Z",
    "expiresAt": "2027-01-07T02:04:27Z",
    "reasonCodes": []
  }
}
', NULL, '"Reported."');
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_bf6459782478882e05c3b357a8c9bfba', 'at_01a2c9d7685b76c384ac12ddb2537f03', 'own_01a2c9d767e27452b283e182f49233e7', 'agt_01a2c9d767e57547b2c009cad138a603', 'pkg_01a2c9d7681973b2a160c8168c1a8b20', 'evd_01a2c9d76859706bacb6b15199be67d1', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_bf6459782478882e05c3b357a8c9bfba",
  "agentId": "AGT-HFH5-JH1M",
  "version": "2",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c9d767e27452b283e182f49233e7",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_8fc3ab40330406c1575728249ba040a7",
  "agent": {
    "agentId": "AGT-HFH5-JH1M",
    "agentVersionId": "ver_bf6459782478882e05c3b357a8c9bfba",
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
    "ownerSubjectRef": "own_01a2c9d767e27452b283e182f49233e7",
    "bindingEvidenceRef": "evd_01a2c9d76859706bacb6b15199be67d1"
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
    "verifiedAt": "2026-12-31T02:04:27Z",
    "expiresAt": "2027-01-07T02:04:27Z",
    "reasonCodes": []
  }
}
', NULL, NULL);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_dc483d3a74fb89e843939184550d2113', 'at_01a2c9d7687675a887e92181ef2d6a6d', 'own_01a2c9d767e27452b283e182f49233e7', 'agt_01a2c9d767e57547b2c009cad138a603', 'pkg_01a2c9d7681973b2a160c8168c1a8b20', 'evd_01a2c9d768747378b0e53d00ddd8958b', 'revoked', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_dc483d3a74fb89e843939184550d2113",
  "agentId": "AGT-HFH5-JH1M",
  "version": "3",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2c9d767e27452b283e182f49233e7",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_a3b36a346ce22ff0c8c6e92533439a57",
  "agent": {
    "agentId": "AGT-HFH5-JH1M",
    "agentVersionId": "ver_dc483d3a74fb89e843939184550d2113",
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
    "ownerSubjectRef": "own_01a2c9d767e27452b283e182f49233e7",
    "bindingEvidenceRef": "evd_01a2c9d768747378b0e53d00ddd8958b"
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
    "verifiedAt": "2026-12-31T02:04:27Z",
    "expiresAt": "2027-01-07T02:04:27Z",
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


ALTER TABLE ONLY public.damaged_files
    ADD CONSTRAINT damaged_files_pkey PRIMARY KEY (sha256);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_submission_id_key UNIQUE (submission_id);


ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT evidence_pkey PRIMARY KEY (id);


ALTER TABLE ONLY public.file_store
    ADD CONSTRAINT file_store_pkey PRIMARY KEY (only_row);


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


CREATE TRIGGER packages_are_not_changed BEFORE UPDATE OF package_key, owner_id, package_name, artifact_hash ON public.packages FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();


CREATE TRIGGER packages_only_gain_terms BEFORE UPDATE OF package ON public.packages FOR EACH ROW WHEN (((old.package !~~ '%"format":"vrm%'::text) OR (old.package ~~ '%"terms":{%'::text))) EXECUTE FUNCTION public.refuse_change();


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



