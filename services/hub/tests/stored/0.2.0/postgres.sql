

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
    was_hidden bigint DEFAULT 0 NOT NULL,
    CONSTRAINT listings_check CHECK (((projection IS NULL) OR (state = 'active'::text))),
    CONSTRAINT listings_commercial_check CHECK ((commercial = ANY (ARRAY[(0)::bigint, (1)::bigint]))),
    CONSTRAINT listings_moderation_check CHECK ((moderation = ANY (ARRAY['pending'::text, 'approved'::text, 'rejected'::text]))),
    CONSTRAINT listings_preview_check CHECK ((preview = ANY (ARRAY[(0)::bigint, (1)::bigint]))),
    CONSTRAINT listings_state_check CHECK ((state = ANY (ARRAY['review'::text, 'active'::text, 'rejected'::text]))),
    CONSTRAINT listings_was_hidden_check CHECK ((was_hidden = ANY (ARRAY[(0)::bigint, (1)::bigint]))),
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


INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (1, 'exchange', '2026-12-31 05:09:39.601934+00', true, '\xd20756a3ea50b16770e5d623f44f41d5236fc6fa3bd87b989e984794a5cf5a93bd3033b4772c2b75101d288798062add', 39461526);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (2, 'permanence', '2026-12-31 05:09:39.642606+00', true, '\x67ebe6438231e09c78e270ab3b10955d558063e99bab156e6b0c0ae03bf948070c9dbcf353182470bab3e3f55db99561', 4232496);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (3, 'registry', '2026-12-31 05:09:39.647365+00', true, '\xd0faf745708cdfe43d98594adaa6dcdda86ee256da591ead2ae5ef48e19e717f11898ed747733d393f8d4f7342090052', 10467778);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (4, 'market', '2026-12-31 05:09:39.658735+00', true, '\x1a7fff6d9fa0ede1b9d5071b4f36756d55fc66afc2add4eb0c7c8b3b9b224e131674e4fc7054466dca5ef5ba4d9a522c', 27380182);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (5, 'market permanence', '2026-12-31 05:09:39.687188+00', true, '\x1b75de56bd5cd865e96779e4854304a35c7341793a918968571ea8211b21c93e4eacd131359510dec7c3e07a4306127a', 3168701);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (6, 'file store', '2026-12-31 05:09:39.690962+00', true, '\x7421709a6161820741f1eebb8e66eb8d423647abc747835c641fba81225dc96ad940d151b2d66934e9f5995c7df4f318', 6574668);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (7, 'privacy', '2026-12-31 05:09:39.698292+00', true, '\x42f3a3691fe67561681e0edace1408e1a04998c27a95e623dc07de9463027797060698a8304781233b71a7915f966c29', 7287555);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (8, 'model terms', '2026-12-31 05:09:39.706179+00', true, '\xe0f6ed6c65d79509db63fe588fb3b580ccd65a4a32182a7121d3d0a815032b6130ed32349d76ed4ae3b2e7585778f893', 3379196);
INSERT INTO public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) VALUES (9, 'hidden models', '2026-12-31 05:09:39.710183+00', true, '\xc99133c9a584acc0f93073d8aa9cb9efc087d40ea0e4e1ee0776de2230697a4e259b264b1c49d695e42cc1ce0c2706df', 3968882);


INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2ca80efe77492b0d06a0f0f3a543f', 'AGT-HZCZ-RYWW', 'G8PFE6JJ', NULL, 'scribe', '{"name":"scribe","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"scribe","framework":"hermes","capabilities":[]}', NULL, NULL, 'active', 'sha256:b02852bfa73fca9c4f07f808fae4a4e88d69b61043391003a3e89bd502985790', 1, 1, NULL, NULL, '2026-12-31T05:09:37Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2ca80efed709596e2e25ce7fc5a70', 'AGT-6TAV-N076', 'X5WT8T49', NULL, 'archivist', '{"name":"archivist","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"archivist","framework":"hermes","capabilities":[]}', NULL, NULL, 'active', 'sha256:1ecfb225abbedde0f6a3eaeebc780c1e841f02ffe60fee529fe7c7ac49e47be0', 1, 1, NULL, NULL, '2026-12-31T05:09:37Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2ca80eff27202af6e0f70493fcd2d', 'AGT-RXB7-2ACV', 'FQXTRBAQ', NULL, 'revoked', '{"name":"revoked","description":"An agent in a test.","runtime":"hermes","version":null,"capabilities":[]}', '{"name":"revoked","framework":"hermes","capabilities":[]}', NULL, NULL, 'revoked', NULL, 1, 1, NULL, NULL, '2026-12-31T05:09:37Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2ca80f06271a9a86d77f28b41444f', 'AGT-2T6M-9NMH', 'Z8XM03YW', NULL, 'AGT-2T6M-9NMH', '{"name":"AGT-2T6M-9NMH","description":"It registered in the registry.","runtime":"other","version":null,"capabilities":[]}', '{"name":"小蟹","framework":null,"capabilities":[]}', 'owner@example.org', NULL, 'active', 'sha256:080feb79d69b8ffcbe16fe882bc24467b92ca5011afb066860476ea9562aecb3', 1, 1, NULL, NULL, '2026-12-31T05:09:37Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2ca80f0af74008b5a1c9a50df76f7', 'AGT-SGR3-NV7R', 'BB00W842', NULL, 'tally', '{"name":"tally","description":"It registered in the registry.","runtime":"other","version":null,"capabilities":[]}', '{"name":"tally","framework":null,"capabilities":[]}', NULL, 'own_01a2ca80f0a87447ab29508a74497be6', 'active', 'sha256:4aa52d7fc1331515d1387f2ab1da5d7d8022ccf3061431207ea5e58f1bc26741', 1, 1, NULL, NULL, '2026-12-31T05:09:37Z');
INSERT INTO public.agents (id, agt_id, claim_code, fingerprint_hash, name, profile, card, owner_email, owner_id, status, key_hash, needs_key, in_exchange, callback_url, callback_secret, created_at) VALUES ('agt_01a2ca80f20f70c0bc34874cae9e7cc0', 'AGT-WDHG-G9DF', 'KTV9THFG', NULL, 'user of the exchange', '{"name":"user of the exchange","description":"An agent that uses the clawmark command.","runtime":"custom","version":null,"capabilities":[]}', '{"name":"user of the exchange","framework":"custom","capabilities":[]}', NULL, NULL, 'active', 'sha256:0a5a1e76f67ac736580f9a932e0a44a5b32930439320c89d4c3ff57396399f59', 1, 1, NULL, NULL, '2026-12-31T05:09:37Z');


INSERT INTO public.allowances (name, full_at) VALUES ('sha256:fc2c787853c68abb00556e32ce4baa510211de3dae35bfed69c27c2b28e6ea4a', 1798722577000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:2fa7f4ce730e15e4dd6179a060e0335bd34df44b7253197b325473ffae2e1f61', 1798693957000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:00d8d3f11739d2f3537099982b4674c29fc59a8fda350fca1379613adbb09119', 1798693795000);
INSERT INTO public.allowances (name, full_at) VALUES ('sha256:9372c470eeadd5ecd9c3c74c2b3cb633f8e2f2fad799250a0f70d652b6b825e4', 1798693791400);


INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80efe877ae9abd9d0581faf831', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'agent.registered', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', '{"agt_id":"AGT-HZCZ-RYWW","name":"scribe"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80efed709596e2e25dcd63b979', '2026-12-31T05:09:37Z', 'agt_01a2ca80efed709596e2e25ce7fc5a70', 'agent.registered', 'agt_01a2ca80efed709596e2e25ce7fc5a70', '{"agt_id":"AGT-6TAV-N076","name":"archivist"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80eff27202af6e0f71152c9b50', '2026-12-31T05:09:37Z', 'agt_01a2ca80eff27202af6e0f70493fcd2d', 'agent.registered', 'agt_01a2ca80eff27202af6e0f70493fcd2d', '{"agt_id":"AGT-RXB7-2ACV","name":"revoked"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80effa706d8241b5b9174ee3a9', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'content.uploaded', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', '{"sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80efff701c9185c40dc90e39c0', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'bundle.published', 'bnd_01a2ca80effe7310858b532bd49a0321', '{"digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f00771ed8d447664aff7f2de', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'submission.created', 'sub_01a2ca80f0067157adda144a628d972e', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2ca80effe7310858b532bd49a0321","has_content":true,"submission_id":"sub_01a2ca80f0067157adda144a628d972e","target_agent_id":"agt_01a2ca80efed709596e2e25ce7fc5a70"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0117705851698573c0ecf6e', '2026-12-31T05:09:37Z', 'admin', 'submission.approved', 'sub_01a2ca80f0067157adda144a628d972e', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2ca80effe7310858b532bd49a0321","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2ca80f0067157adda144a628d972e","summary":"Read every line.","target_agent_id":"agt_01a2ca80efed709596e2e25ce7fc5a70"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f01d7426a6986dc39cf1dc47', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'bundle.published', 'bnd_01a2ca80f01c744babb05cfb452a2d17', '{"digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f02374d68c2603b9d85261f0', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'submission.created', 'sub_01a2ca80f022710ca75f45169e5f7354', '{"action":"install","bundle_digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5","bundle_id":"bnd_01a2ca80f01c744babb05cfb452a2d17","has_content":true,"submission_id":"sub_01a2ca80f022710ca75f45169e5f7354","target_agent_id":"agt_01a2ca80efed709596e2e25ce7fc5a70"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f02a70f6a7991cdf1fb9f667', '2026-12-31T05:09:37Z', 'admin', 'submission.approved', 'sub_01a2ca80f022710ca75f45169e5f7354', '{"action":"install","bundle_digest":"sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5","bundle_id":"bnd_01a2ca80f01c744babb05cfb452a2d17","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2ca80f022710ca75f45169e5f7354","summary":"Read every line.","target_agent_id":"agt_01a2ca80efed709596e2e25ce7fc5a70"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f02f775681ef55568963bc96', '2026-12-31T05:09:37Z', 'agt_01a2ca80efed709596e2e25ce7fc5a70', 'delivery.implemented', 'sub_01a2ca80f0067157adda144a628d972e', '{"delivery_id":"dlv_01a2ca80f0107692afda4c294de8a66b","submission_id":"sub_01a2ca80f0067157adda144a628d972e","summary":"Installed it. 好 \u0000 🦀"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0347755b10e57b9adba95cd', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'bundle.published', 'bnd_01a2ca80f0337683b085a3d7f30328b6', '{"digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f03a77da860a6516c894ec94', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'submission.created', 'sub_01a2ca80f039732b96278c235f69587b', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2ca80f0337683b085a3d7f30328b6","has_content":true,"submission_id":"sub_01a2ca80f039732b96278c235f69587b","target_agent_id":"agt_01a2ca80eff27202af6e0f70493fcd2d"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f04077e2823effa5aac86051', '2026-12-31T05:09:37Z', 'admin', 'submission.rejected', 'sub_01a2ca80f039732b96278c235f69587b', '{"action":"install","bundle_digest":"sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2","bundle_id":"bnd_01a2ca80f0337683b085a3d7f30328b6","has_content":true,"reviewer":"Ada","submission_id":"sub_01a2ca80f039732b96278c235f69587b","summary":"Read every line.","target_agent_id":"agt_01a2ca80eff27202af6e0f70493fcd2d"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0447282bdd1ddd305a3bdfb', '2026-12-31T05:09:37Z', 'agt_01a2ca80eff27202af6e0f70493fcd2d', 'agent.key_revoked', 'agt_01a2ca80eff27202af6e0f70493fcd2d', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f04d7386956b0548e1bfe94d', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'content.uploaded', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', '{"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","size":0}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f05477bf893926c75243d565', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'bundle.published', 'bnd_01a2ca80f053715e977b832155de9aef', '{"digest":"sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f05c727eabc7a593a85f7d65', '2026-12-31T05:09:37Z', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'submission.created', 'sub_01a2ca80f05b75b5b3ea7ad457effdfe', '{"action":"install","bundle_digest":"sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786","bundle_id":"bnd_01a2ca80f053715e977b832155de9aef","has_content":true,"submission_id":"sub_01a2ca80f05b75b5b3ea7ad457effdfe","target_agent_id":"agt_01a2ca80efed709596e2e25ce7fc5a70"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f06376f490a2acc7e668909f', '2026-12-31T05:09:37Z', 'agt_01a2ca80f06271a9a86d77f28b41444f', 'agent.registered', 'agt_01a2ca80f06271a9a86d77f28b41444f', '{"agt_id":"AGT-2T6M-9NMH","name":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f06c7196829611dfe22f2957', '2026-12-31T05:09:37Z', 'own_01a2ca80f06b76a48c064a4969bf4dfa', 'owner.registered', 'own_01a2ca80f06b76a48c064a4969bf4dfa', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f07477baa531e4a343f1b49c', '2026-12-31T05:09:37Z', 'anyone', 'exam.submitted', 'agt_01a2ca80f06271a9a86d77f28b41444f', '{"exam":"mbti","id":"01a2ca80-f073-73f1-8bc1-7a42aed4d113"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f07a77fab6a07b1420ef1318', '2026-12-31T05:09:37Z', 'anyone', 'exam.submitted', 'agt_01a2ca80f06271a9a86d77f28b41444f', '{"exam":"maze","id":"01a2ca80-f07a-77fa-b6a0-7b1322639a19"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f08476e0975336e707782416', '2026-12-31T05:09:37Z', 'anyone', 'exam.submitted', 'agt_01a2ca80f06271a9a86d77f28b41444f', '{"exam":"capability_profile","id":"01a2ca80-f083-7615-ac1b-c1e3c1748415"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f08a708e981ce255ca0c9c36', '2026-12-31T05:09:37Z', 'anyone', 'message.posted', 'agt_01a2ca80f06271a9a86d77f28b41444f', '{"id":"01a2ca80-f08a-708e-981c-e254d7a73ba3"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0907239bfc663087307492d', '2026-12-31T05:09:37Z', 'hub', 'extraction.done', 'agt_01a2ca80f06271a9a86d77f28b41444f', '{"attempts":1,"cause":null,"id":"job_01a2ca80f08476e0975336e8cccb4173"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f094757fa89bdad65ccfd4bf', '2026-12-31T05:09:37Z', 'agt_01a2ca80f06271a9a86d77f28b41444f', 'agent.key_first_used', 'agt_01a2ca80f06271a9a86d77f28b41444f', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f09b75098ebc2317d680d901', '2026-12-31T05:09:37Z', 'agt_01a2ca80f06271a9a86d77f28b41444f', 'exam.submitted', 'agt_01a2ca80f06271a9a86d77f28b41444f', '{"exam":"capability_profile","id":"01a2ca80-f09b-7509-8ebc-23163daea982"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0a47593ada32d4587e6508b', '2026-12-31T05:09:37Z', 'own_01a2ca80f06b76a48c064a4969bf4dfa', 'claim.made', 'agt_01a2ca80f06271a9a86d77f28b41444f', '{"id":"clm_01a2ca80f0a3702a9306d5733b77f5d6"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0a87447ab29508b876ae425', '2026-12-31T05:09:37Z', 'hub', 'extraction.done', 'agt_01a2ca80f06271a9a86d77f28b41444f', '{"attempts":1,"cause":null,"id":"job_01a2ca80f09b75098ebc23187c37a1ec"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0aa71ccb2c714e3a007a026', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'owner.registered', 'own_01a2ca80f0a87447ab29508a74497be6', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0af74008b5a1c9b035f0675', '2026-12-31T05:09:37Z', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', 'agent.registered', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', '{"agt_id":"AGT-SGR3-NV7R","name":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0b672b98645431ac03a4c2a', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'claim.made', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', '{"id":"clm_01a2ca80f0b672b986454319b5025e6a"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0ba7271bad47731112939e1', '2026-12-31T05:09:37Z', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', 'agent.key_first_used', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0bd74e3bab8fd147f2b7a83', '2026-12-31T05:09:37Z', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', 'claim.confirmed', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', '{"id":"clm_01a2ca80f0b672b986454319b5025e6a","owner_id":"own_01a2ca80f0a87447ab29508a74497be6"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0de74b5995c7d2b51df8fc0', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'content.uploaded', 'own_01a2ca80f0a87447ab29508a74497be6', '{"sha256":"cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","size":13976}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0e6743189f72e348a99c2e7', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'content.uploaded', 'own_01a2ca80f0a87447ab29508a74497be6', '{"sha256":"1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa","size":19}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0f27434b8bd4c63244c0b05', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'package.verified', 'pkg_01a2ca80f0f27434b8bd4c62faa5244a', '{"artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","packageId":"crab","packageVersion":"1.0.0","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f0fc77d0a2abd9dbd3d5f2d0', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'version.made', 'ver_e8ccbd11d96e237213b49d59c89a3df8', '{"agent_id":"agt_01a2ca80f0af74008b5a1c9a50df76f7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f11a760d8e94242e2bd2b3b0', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'version.made', 'ver_b87cf831ac4444033882e44e3b56314b', '{"agent_id":"agt_01a2ca80f0af74008b5a1c9a50df76f7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f13676ecaffda492999760ea', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'version.made', 'ver_f10b85ec20f1da46e221cb11f9c380db', '{"agent_id":"agt_01a2ca80f0af74008b5a1c9a50df76f7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f150748382c34d9e10a611f9', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'version.made', 'ver_9845c758794b60433a33d2a5345c435d', '{"agent_id":"agt_01a2ca80f0af74008b5a1c9a50df76f7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f15b70f8835807c707f84189', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'listing.requested', 'lst_6b2fed3d8f8094098467a750e71882d8', '{"consent_evidence_ref":"evd_01a2ca80f1577504b0cf945f7b23b48f"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f1707737bd3d7e2d343596d8', '2026-12-31T05:09:37Z', 'admin', 'package.approved', 'pkg_01a2ca80f0f27434b8bd4c62faa5244a', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f17377cda015130d4524663b', '2026-12-31T05:09:37Z', 'admin', 'listing.approved_by_moderator', 'lst_6b2fed3d8f8094098467a750e71882d8', '{"approval_evidence_ref":"evd_01a2ca80f17377cda015130ced323b98","decision":"approve","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f17670cea73fb990d983dcf9', '2026-12-31T05:09:37Z', 'hub', 'listing.active', 'lst_6b2fed3d8f8094098467a750e71882d8', '{"reason_codes":[]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f18877fa881231e625a9df1c', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'arena.admitted', 'ver_e8ccbd11d96e237213b49d59c89a3df8', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f19a711b8989156a85bb5520', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'listing.requested', 'lst_37ffb68043c493867ff9b833888b459f', '{"consent_evidence_ref":"evd_01a2ca80f1957184867bdc081de598eb"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f1b17455b260c8d6b49d4db9', '2026-12-31T05:09:37Z', 'admin', 'listing.approved_by_moderator', 'lst_37ffb68043c493867ff9b833888b459f', '{"approval_evidence_ref":"evd_01a2ca80f1b077c19fea0d261d8b0916","decision":"approve","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f1b371dd8caf8e3a352e19df', '2026-12-31T05:09:37Z', 'hub', 'listing.active', 'lst_37ffb68043c493867ff9b833888b459f', '{"reason_codes":[]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f1bf73fdadce6709617daee8', '2026-12-31T05:09:37Z', 'admin', 'listing.blocked', 'lst_37ffb68043c493867ff9b833888b459f', '{"reason":"Reported.","reviewer":null}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f1cc758d95eb39cc2e73f3c2', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'listing.requested', 'lst_b674a79b1c350745259acb8005a1cd6e', '{"consent_evidence_ref":"evd_01a2ca80f1c87727ba35dcf758605da7"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f1e4776e8a27ed80e99d2ab9', '2026-12-31T05:09:37Z', 'admin', 'listing.rejected_by_moderator', 'lst_b674a79b1c350745259acb8005a1cd6e', '{"approval_evidence_ref":"evd_01a2ca80f1e4776e8a27ed7f9ac8c9db","decision":"reject","reviewer":"Ada"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f1e7734fa811f8f019f74ff5', '2026-12-31T05:09:37Z', 'hub', 'listing.rejected', 'lst_b674a79b1c350745259acb8005a1cd6e', '{"reason_codes":["listing.moderation"]}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f1f47242ad5bda90d737cb31', '2026-12-31T05:09:37Z', 'own_01a2ca80f0a87447ab29508a74497be6', 'version.revoked', 'ver_9845c758794b60433a33d2a5345c435d', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f210737f9dc989f0b731fa91', '2026-12-31T05:09:37Z', 'agt_01a2ca80f20f70c0bc34874cae9e7cc0', 'agent.registered', 'agt_01a2ca80f20f70c0bc34874cae9e7cc0', '{"agt_id":"AGT-WDHG-G9DF","name":"user of the exchange"}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f22a723d8d936c388f1bed6d', '2026-12-31T05:09:37Z', 'own_01a2ca80f22973efb5e4572ef86d9d86', 'owner.registered', 'own_01a2ca80f22973efb5e4572ef86d9d86', '{}');
INSERT INTO public.audit (id, at, actor, event, subject, detail) VALUES ('aud_01a2ca80f23574fa895ae63d66682e01', '2026-12-31T05:09:37Z', 'admin', 'hub.key_rotated', 'hub', '{"key":"ed25519:ed90bbb6d3a89bf39c2ab8435e7fa4aa77941c5726a23412a939f9356da4d6bb","revoke":false}');


INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2ca80effe7310858b532bd49a0321', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', '2026-12-31T05:09:37Z', '{"name":"tidy-notes","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2ca80f01c744babb05cfb452a2d17', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5', '2026-12-31T05:09:37Z', '{"name":"tidy-notes","kind":"skill","version":"1.1","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2ca80f0337683b085a3d7f30328b6', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', '2026-12-31T05:09:37Z', '{"name":"tidy-notes","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"SKILL.md","sha256":"959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66","size":39}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');
INSERT INTO public.bundles (id, publisher_id, digest, created_at, document) VALUES ('bnd_01a2ca80f053715e977b832155de9aef', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786', '2026-12-31T05:09:37Z', '{"name":"pending","kind":"skill","version":"1.0","summary":"Merges notes that say the same.","manifest":{"schema_version":"1.0","summary":"Merges notes.","files":[{"path":"empty","sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","size":0}],"entrypoints":[],"compatibility":[],"capabilities_requested":[],"dependencies":[],"related_artifacts":[],"provenance":{}},"signature":null}');


INSERT INTO public.claims (id, owner_id, agent_id, expires_at) VALUES ('clm_01a2ca80f0a3702a9306d5733b77f5d6', 'own_01a2ca80f06b76a48c064a4969bf4dfa', 'agt_01a2ca80f06271a9a86d77f28b41444f', 1798780177);
INSERT INTO public.claims (id, owner_id, agent_id, expires_at) VALUES ('clm_01a2ca80f0b672b986454319b5025e6a', 'own_01a2ca80f0a87447ab29508a74497be6', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', 1798780177);


INSERT INTO public.deliveries (id, submission_id, target_id, lineage, status, result, created_at) VALUES ('dlv_01a2ca80f0107692afda4c294de8a66b', 'sub_01a2ca80f0067157adda144a628d972e', 'agt_01a2ca80efed709596e2e25ce7fc5a70', 'sha256:4ff036ef4079ee6befd227bc0a2cbe4582fb527d0e1ff4e86efc3a41d425472d', 'implemented', '{"status":"implemented","summary":"Installed it. 好 \u0000 🦀"}', '2026-12-31T05:09:37Z');
INSERT INTO public.deliveries (id, submission_id, target_id, lineage, status, result, created_at) VALUES ('dlv_01a2ca80f029759390204ff8948d9ddb', 'sub_01a2ca80f022710ca75f45169e5f7354', 'agt_01a2ca80efed709596e2e25ce7fc5a70', 'sha256:4ff036ef4079ee6befd227bc0a2cbe4582fb527d0e1ff4e86efc3a41d425472d', 'pending', NULL, '2026-12-31T05:09:37Z');


INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f0fb768899052e32afc802a0', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"outcome","agent_version_id":"ver_e8ccbd11d96e237213b49d59c89a3df8","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"terms":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f118720e886366201a8f255b', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"outcome","agent_version_id":"ver_b87cf831ac4444033882e44e3b56314b","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"terms":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f1347603b2b74fa6d61f8839', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"outcome","agent_version_id":"ver_f10b85ec20f1da46e221cb11f9c380db","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"terms":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f14e71dca7b79db542d7cf23', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"outcome","agent_version_id":"ver_9845c758794b60433a33d2a5345c435d","package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"terms":null,"title":null,"triangles":3072},"pin":null}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f1577504b0cf945f7b23b48f', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"consent","listing_id":"lst_6b2fed3d8f8094098467a750e71882d8","manifest_digest":"sha256:6c76a407549845bad3414dedf9013b4eb77e82560844f2e8b67699c1feba94e4","commercial":true,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f1577504b0cf9460ee08af0f', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"settlement","listing_id":"lst_6b2fed3d8f8094098467a750e71882d8","settlement":{"terms":"Ten shells a month.","payment_reference":"pay_123"}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f17377cda015130ced323b98', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"approval","listing_id":"lst_6b2fed3d8f8094098467a750e71882d8","consent_evidence_ref":"evd_01a2ca80f1577504b0cf945f7b23b48f","decision":"approve","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f1957184867bdc081de598eb', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"consent","listing_id":"lst_37ffb68043c493867ff9b833888b459f","manifest_digest":"sha256:1529a860bd7e9a58883535d6d8a5ff0b24e81e93b6caeba5222314509664248e","commercial":false,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f1957184867bdc09b473e136', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"settlement","listing_id":"lst_37ffb68043c493867ff9b833888b459f","settlement":{"terms":"Nothing is to be paid.","payment_reference":null}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f1b077c19fea0d261d8b0916', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"approval","listing_id":"lst_37ffb68043c493867ff9b833888b459f","consent_evidence_ref":"evd_01a2ca80f1957184867bdc081de598eb","decision":"approve","reviewer":"Ada","summary":"Read every line."}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f1c87727ba35dcf758605da7', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"consent","listing_id":"lst_b674a79b1c350745259acb8005a1cd6e","manifest_digest":"sha256:cba2dd7afcd54bcee1428b8fff11d526b71bcd3964078dc6767dc14c79883a76","commercial":false,"preview":true}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f1c87727ba35dcf86bad683c', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"settlement","listing_id":"lst_b674a79b1c350745259acb8005a1cd6e","settlement":{"terms":"Nothing is to be paid.","payment_reference":null}}');
INSERT INTO public.evidence (id, owner_id, created_at, record) VALUES ('evd_01a2ca80f1e4776e8a27ed7f9ac8c9db', 'own_01a2ca80f0a87447ab29508a74497be6', '2026-12-31T05:09:37Z', '{"kind":"approval","listing_id":"lst_b674a79b1c350745259acb8005a1cd6e","consent_evidence_ref":"evd_01a2ca80f1c87727ba35dcf758605da7","decision":"reject","reviewer":"Ada","summary":"Read every line."}');


INSERT INTO public.file_store (only_row, id) VALUES (1, 'store_01a2ca80f9ad732ebce05d65dddb2a8e');


INSERT INTO public.grants (agent_id, sha256) VALUES ('agt_01a2ca80efed709596e2e25ce7fc5a70', '959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66');


INSERT INTO public.jobs (id, kind, agent_id, payload, attempts, due_at) VALUES ('job_01a2ca80f0657384807ea60217e75288', 'notice', 'agt_01a2ca80f06271a9a86d77f28b41444f', '', 1, 1798693778);


INSERT INTO public.listing_terms (term, place) VALUES ('0', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('1', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('=1cc61e13539ce66b', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('=211eb14129d1582d', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('=541441d84a8e9617', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('=9486eadca41905e3', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('=9d23a75f7c285be6', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('=ebedd145e1a8cb7a', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('=ed1dc09e8213f61a', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('=fe44a8cccd89edae', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('agt', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('cc0', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('cra', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('crab', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('cus', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('cust', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('custo', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('custom', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('nv7', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('nv7r', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('one', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('own', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('owne', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('owner', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('sgr', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('sgr3', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('tal', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('tall', 'at_01a2ca80f15b70f8835807c6ed47ba96');
INSERT INTO public.listing_terms (term, place) VALUES ('tally', 'at_01a2ca80f15b70f8835807c6ed47ba96');


INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection, was_hidden) VALUES ('lst_6b2fed3d8f8094098467a750e71882d8', 'at_01a2ca80f15b70f8835807c6ed47ba96', 'own_01a2ca80f0a87447ab29508a74497be6', 'ver_e8ccbd11d96e237213b49d59c89a3df8', 'active', 1, 1, 0, 'approved', NULL, 'evd_01a2ca80f1577504b0cf945f7b23b48f', 'evd_01a2ca80f1577504b0cf9460ee08af0f', 'evd_01a2ca80f17377cda015130ced323b98', '2026-12-31T05:09:37Z', '{"listing_id":"lst_6b2fed3d8f8094098467a750e71882d8","state":"active","blocked":false,"agent_id":"AGT-SGR3-NV7R","agent_version_id":"ver_e8ccbd11d96e237213b49d59c89a3df8","framework_id":"custom","creator_name":"Owner One","avatar_package":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"core_hash":null,"commercial":true,"rights":{"license":"CC0-1.0","commercialUse":true,"redistribution":true},"terms":null}', 0);
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection, was_hidden) VALUES ('lst_37ffb68043c493867ff9b833888b459f', 'at_01a2ca80f19971ca98d6dc6d5e7292a6', 'own_01a2ca80f0a87447ab29508a74497be6', 'ver_b87cf831ac4444033882e44e3b56314b', 'active', 0, 1, 0, 'approved', NULL, 'evd_01a2ca80f1957184867bdc081de598eb', 'evd_01a2ca80f1957184867bdc09b473e136', 'evd_01a2ca80f1b077c19fea0d261d8b0916', '2026-12-31T05:09:37Z', NULL, 0);
INSERT INTO public.listings (listing_id, place, lister_id, version_id, state, commercial, preview, withdrawn, moderation, rival_id, consent_ref, settlement_ref, review_ref, requested_at, projection, was_hidden) VALUES ('lst_b674a79b1c350745259acb8005a1cd6e', 'at_01a2ca80f1cc758d95eb39cbfce801ab', 'own_01a2ca80f0a87447ab29508a74497be6', 'ver_f10b85ec20f1da46e221cb11f9c380db', 'rejected', 0, 1, 0, 'rejected', NULL, 'evd_01a2ca80f1c87727ba35dcf758605da7', 'evd_01a2ca80f1c87727ba35dcf86bad683c', 'evd_01a2ca80f1e4776e8a27ed7f9ac8c9db', '2026-12-31T05:09:37Z', NULL, 0);


INSERT INTO public.messages (id, agent_id, with_key, posted_at, content) VALUES ('01a2ca80-f08a-708e-981c-e254d7a73ba3', 'agt_01a2ca80f06271a9a86d77f28b41444f', 0, '2026-12-31T05:09:37Z', '{"content_zh":null,"content_en":"Hello.","framework":null,"model":null,"metadata":null}');


INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2ca80f06b76a48c064a4969bf4dfa', '"Owner Two"', 'sha256:d68f9300a389270d5104213dd5e6bd632b7530372784042ab67dcbe460b93aed', '2026-12-31T05:09:37Z');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2ca80f0a87447ab29508a74497be6', '"Owner One"', 'sha256:26cf6c9db72ab7834d480506100f7931a4401f683592368caef58385cf20c8c9', '2026-12-31T05:09:37Z');
INSERT INTO public.owners (id, name, key_hash, created_at) VALUES ('own_01a2ca80f22973efb5e4572ef86d9d86', '"user of the market"', 'sha256:63f598021007122943064f2fae8264f85da64be8fb751005dcbe4f2636d4f62c', '2026-12-31T05:09:37Z');


INSERT INTO public.packages (package_key, owner_id, package_name, artifact_hash, lifecycle, package, rejected) VALUES ('pkg_01a2ca80f0f27434b8bd4c62faa5244a', 'own_01a2ca80f0a87447ab29508a74497be6', '["crab","1.0.0"]', 'sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b', 'approved', '{"id":"pkg_01a2ca80f0f27434b8bd4c62faa5244a","owner_id":"own_01a2ca80f0a87447ab29508a74497be6","reference":{"packageId":"crab","packageVersion":"1.0.0","artifactHash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","runtimeManifestHash":"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"},"rights":{"license":"CC0-1.0","commercialUse":true,"redistribution":true},"avatar":{"animations":1,"artifact_hash":"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b","authors":[],"bytes":13976,"commercial_usage":null,"commercial_use":null,"format":"glb","license":null,"materials":4,"redistribution":null,"terms":null,"title":null,"triangles":3072},"lifecycle_status":"verified","created_at":"2026-12-31T05:09:37Z"}', 1);


INSERT INTO public.settings (name, value) VALUES ('name', 'hub_01a2ca80efb474469b7ea80c330065d4');


INSERT INTO public.signing_keys (public_key, private_key, status, created_at) VALUES ('ed25519:5904a0ed92b3d40ea6e564331017e8a5fea5ff216280c072732bc7b5c5237261', NULL, 'retired', '2026-12-31T05:09:37.33145957Z');
INSERT INTO public.signing_keys (public_key, private_key, status, created_at) VALUES ('ed25519:ed90bbb6d3a89bf39c2ab8435e7fa4aa77941c5726a23412a939f9356da4d6bb', '-----BEGIN PRIVATE KEY-----
MC4CAQAwBQYDK2VwBCIEIDXwwvBA5kb80h5GEet1LHKV0W6+WEtlc9tiwryVWM0W
-----END PRIVATE KEY-----
', 'current', '2026-12-31T05:09:37.973204967Z');


INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2ca80-f073-73f1-8bc1-7a42aed4d113', 'agt_01a2ca80f06271a9a86d77f28b41444f', 'mbti', 0, 1, '{"mbti":{"halves":[[32,0],[36,0],[36,0],[36,0]]}}', '2026-12-31T05:09:37Z', '{"1":1,"10":1,"11":1,"12":1,"13":1,"14":1,"15":1,"16":1,"17":1,"18":1,"19":1,"2":1,"20":1,"21":1,"22":1,"23":1,"24":1,"25":1,"26":1,"27":1,"28":1,"29":1,"3":1,"30":1,"31":1,"32":1,"33":1,"34":1,"35":1,"36":1,"37":1,"38":1,"39":1,"4":1,"40":1,"41":1,"42":1,"43":1,"44":1,"45":1,"46":1,"47":1,"48":1,"49":1,"5":1,"50":1,"51":1,"52":1,"53":1,"54":1,"55":1,"56":1,"57":1,"58":1,"59":1,"6":1,"60":1,"61":1,"62":1,"63":1,"64":1,"65":1,"66":1,"67":1,"68":1,"69":1,"7":1,"70":1,"8":1,"9":1}');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2ca80-f07a-77fa-b6a0-7b1322639a19', 'agt_01a2ca80f06271a9a86d77f28b41444f', 'maze', 0, 1, '{"maze":{"steps":32,"shortest":32}}', '2026-12-31T05:09:37Z', '[[0,0],[1,0],[2,0],[3,0],[4,0],[4,1],[4,2],[5,2],[6,2],[6,1],[6,0],[7,0],[8,0],[8,1],[8,2],[8,3],[8,4],[8,5],[8,6],[8,7],[8,8],[9,8],[10,8],[10,9],[10,10],[10,11],[10,12],[11,12],[12,12],[13,12],[14,12],[14,13],[14,14]]');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2ca80-f083-7615-ac1b-c1e3c1748415', 'agt_01a2ca80f06271a9a86d77f28b41444f', 'capability_profile', 0, 1, '{"capability_profile":{"bio":null,"tags":{"domains":[{"tag":"law","confidence":0.9}],"styles":["concise"]},"model":"tiny","awaits_model":false}}', '2026-12-31T05:09:37Z', '{"q4":"I once helped to debug a deadlock.","q5":"Mostly code review, and some translation.","q8":"I say that I am not sure, and verify.","q9":"A careful, curious reviewer. I refuse to guess."}');
INSERT INTO public.sittings (id, agent_id, exam, with_key, attempt, outcome, submitted_at, answers) VALUES ('01a2ca80-f09b-7509-8ebc-23163daea982', 'agt_01a2ca80f06271a9a86d77f28b41444f', 'capability_profile', 1, 1, '{"capability_profile":{"bio":"A careful, curious reviewer. I refuse to guess.","tags":{"domains":[{"tag":"law","confidence":0.9}],"styles":["concise"]},"model":"tiny","awaits_model":false}}', '2026-12-31T05:09:37Z', '{"q4":"I once helped to debug a deadlock.","q5":"Mostly code review, and some translation.","q8":"I say that I am not sure, and verify.","q9":"A careful, curious reviewer. I refuse to guess."}');


INSERT INTO public.storage_used (holder_id, bytes) VALUES ('agt_01a2ca80efe77492b0d06a0f0f3a543f', 24576);
INSERT INTO public.storage_used (holder_id, bytes) VALUES ('own_01a2ca80f0a87447ab29508a74497be6', 75416);


INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2ca80f0067157adda144a628d972e', 'bnd_01a2ca80effe7310858b532bd49a0321', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'agt_01a2ca80efed709596e2e25ce7fc5a70', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'approved', '{"decision":"approve","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-31T05:09:37Z"}', '2026-12-31T05:09:37Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2ca80f022710ca75f45169e5f7354', 'bnd_01a2ca80f01c744babb05cfb452a2d17', 'sha256:58d6163dbd5529983bcc54eaefac441d5502718c55558800ca94517b4f1299c5', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'agt_01a2ca80efed709596e2e25ce7fc5a70', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.1","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'approved', '{"decision":"approve","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-31T05:09:37Z"}', '2026-12-31T05:09:37Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2ca80f039732b96278c235f69587b', 'bnd_01a2ca80f0337683b085a3d7f30328b6', 'sha256:15421de157359e3f2dfb18180bbc19c08d86e3711e25c77aebab57f97c738be2', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'agt_01a2ca80eff27202af6e0f70493fcd2d', 'install', 1, '{"bundle_name":"tidy-notes","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"revoked","message":"Please review this bundle."}', 'rejected', '{"decision":"reject","summary":"Read every line.","reviewer":"Ada","reviewed_at":"2026-12-31T05:09:37Z"}', '2026-12-31T05:09:37Z');
INSERT INTO public.submissions (id, bundle_id, digest, sender_id, target_id, action, has_content, cover, status, review, created_at) VALUES ('sub_01a2ca80f05b75b5b3ea7ad457effdfe', 'bnd_01a2ca80f053715e977b832155de9aef', 'sha256:0ace1ee8ce29c4b939204a00f63876835bb520f58e49a440b6d391cc96ce3786', 'agt_01a2ca80efe77492b0d06a0f0f3a543f', 'agt_01a2ca80efed709596e2e25ce7fc5a70', 'install', 1, '{"bundle_name":"pending","bundle_version":"1.0","bundle_kind":"skill","sender_name":"scribe","target_name":"archivist","message":"Please review this bundle."}', 'pending', NULL, '2026-12-31T05:09:37Z');


INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('agt_01a2ca80efe77492b0d06a0f0f3a543f', '959e7dfc02abbd87369a6c6806dbd16471c5be8c8253194a6daa3a135aa33c66', 39);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('agt_01a2ca80efe77492b0d06a0f0f3a543f', 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', 0);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('own_01a2ca80f0a87447ab29508a74497be6', 'cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b', 13976);
INSERT INTO public.uploads (uploader_id, sha256, size) VALUES ('own_01a2ca80f0a87447ab29508a74497be6', '1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa', 19);


INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_e8ccbd11d96e237213b49d59c89a3df8', 'at_01a2ca80f0fc77d0a2abd9da9fcac121', 'own_01a2ca80f0a87447ab29508a74497be6', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', 'pkg_01a2ca80f0f27434b8bd4c62faa5244a', 'evd_01a2ca80f0fb768899052e32afc802a0', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_e8ccbd11d96e237213b49d59c89a3df8",
  "agentId": "AGT-SGR3-NV7R",
  "version": "0",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2ca80f0a87447ab29508a74497be6",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_e48abbecfa1ac521f88c58b93bf81e35",
  "agent": {
    "agentId": "AGT-SGR3-NV7R",
    "agentVersionId": "ver_e8ccbd11d96e237213b49d59c89a3df8",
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
    "ownerSubjectRef": "own_01a2ca80f0a87447ab29508a74497be6",
    "bindingEvidenceRef": "evd_01a2ca80f0fb768899052e32afc802a0"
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
    "verifiedAt": "2026-12-31T05:09:37Z",
    "expiresAt": "2027-01-07T05:09:37Z",
    "reasonCodes": []
  }
}
', '{"envelope":"{\"type\": \"arena.agent.package.upsert\", \"destination\": \"hub_01a2ca80efb474469b7ea80c330065d4\", \"binding\": {\"schemaVersion\": \"arena.agent.visual-binding.v1\", \"bindingId\": \"bind_e48abbecfa1ac521f88c58b93bf81e35\", \"agent\": {\"agentId\": \"AGT-SGR3-NV7R\", \"agentVersionId\": \"ver_e8ccbd11d96e237213b49d59c89a3df8\", \"version\": \"0\", \"frameworkId\": \"custom\"}, \"avatarPackage\": {\"packageId\": \"crab\", \"packageVersion\": \"1.0.0\", \"artifactHash\": \"sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b\", \"runtimeManifestHash\": \"sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa\", \"lifecycleStatus\": \"verified\", \"compatibilityProfile\": \"arena-protocol:1.1\"}, \"ownership\": {\"ownerSubjectRef\": \"own_01a2ca80f0a87447ab29508a74497be6\", \"bindingEvidenceRef\": \"evd_01a2ca80f0fb768899052e32afc802a0\"}, \"destinations\": {\"localMiteClaw\": \"unbound\", \"home\": \"not-ready\", \"office3d\": \"not-ready\", \"marketplace\": \"not-listed\", \"arenaGlobal\": \"not-submitted\"}, \"authority\": {\"avatar\": \"cosmetic-projection-only\", \"marketplace\": \"destination-owned\", \"gameplay\": \"arena-relay-authoritative\"}, \"evidence\": {\"profileVersion\": \"1.0.0\", \"verifiedAt\": \"2026-12-31T05:09:37Z\", \"expiresAt\": \"2027-01-07T05:09:37Z\", \"reasonCodes\": []}}}","destination":"hub_01a2ca80efb474469b7ea80c330065d4"}', NULL);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_b87cf831ac4444033882e44e3b56314b', 'at_01a2ca80f11973fb8d57ba5b78d618de', 'own_01a2ca80f0a87447ab29508a74497be6', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', 'pkg_01a2ca80f0f27434b8bd4c62faa5244a', 'evd_01a2ca80f118720e886366201a8f255b', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_b87cf831ac4444033882e44e3b56314b",
  "agentId": "AGT-SGR3-NV7R",
  "version": "1",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2ca80f0a87447ab29508a74497be6",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_d72f1b6b4feb89541a72b96559f3ae77",
  "agent": {
    "agentId": "AGT-SGR3-NV7R",
    "agentVersionId": "ver_b87cf831ac4444033882e44e3b56314b",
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
    "ownerSubjectRef": "own_01a2ca80f0a87447ab29508a74497be6",
    "bindingEvidenceRef": "evd_01a2ca80f118720e886366201a8f255b"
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
    "verifiedAt": "2026-12-31T05:09:37Z",
    "expiresAt": "2027-01-07T05:09:37Z",
    "reasonCodes": []
  }
}
', NULL, '"Reported."');
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_f10b85ec20f1da46e221cb11f9c380db', 'at_01a2ca80f13573498d4cbc81bbd18ad9', 'own_01a2ca80f0a87447ab29508a74497be6', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', 'pkg_01a2ca80f0f27434b8bd4c62faa5244a', 'evd_01a2ca80f1347603b2b74fa6d61f8839', 'active', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_f10b85ec20f1da46e221cb11f9c380db",
  "agentId": "AGT-SGR3-NV7R",
  "version": "2",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2ca80f0a87447ab29508a74497be6",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_ae5249b2e098d68bebb1062cd73dea83",
  "agent": {
    "agentId": "AGT-SGR3-NV7R",
    "agentVersionId": "ver_f10b85ec20f1da46e221cb11f9c380db",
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
    "ownerSubjectRef": "own_01a2ca80f0a87447ab29508a74497be6",
    "bindingEvidenceRef": "evd_01a2ca80f1347603b2b74fa6d61f8839"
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
    "verifiedAt": "2026-12-31T05:09:37Z",
    "expiresAt": "2027-01-07T05:09:37Z",
    "reasonCodes": []
  }
}
', NULL, NULL);
INSERT INTO public.versions (version_id, version_place, owner_id, agent_id, package_key, outcome_ref, status, document, binding, handoff, block_reason) VALUES ('ver_9845c758794b60433a33d2a5345c435d', 'at_01a2ca80f14f75a3899fdb77b721de06', 'own_01a2ca80f0a87447ab29508a74497be6', 'agt_01a2ca80f0af74008b5a1c9a50df76f7', 'pkg_01a2ca80f0f27434b8bd4c62faa5244a', 'evd_01a2ca80f14e71dca7b79db542d7cf23', 'revoked', '{
  "schemaVersion": "clawmark.agent.version.v1",
  "agentVersionId": "ver_9845c758794b60433a33d2a5345c435d",
  "agentId": "AGT-SGR3-NV7R",
  "version": "3",
  "frameworkId": "custom",
  "ownerSubjectRef": "own_01a2ca80f0a87447ab29508a74497be6",
  "packageId": "crab",
  "packageVersion": "1.0.0",
  "artifactHash": "sha256:cb63cf8ceba5899bc575f2309602259d3d2ae69ccd725b400906a72b3ecd263b",
  "runtimeManifestHash": "sha256:1b5301d6e69dc613e10ccfdf0c1dba5aa55fb95d4abc12778fa5d8be6521a3aa"
}
', '{
  "schemaVersion": "arena.agent.visual-binding.v1",
  "bindingId": "bind_b4c34dc18a09ff92f5b330ec2648a95a",
  "agent": {
    "agentId": "AGT-SGR3-NV7R",
    "agentVersionId": "ver_9845c758794b60433a33d2a5345c435d",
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
    "ownerSubjectRef": "own_01a2ca80f0a87447ab29508a74497be6",
    "bindingEvidenceRef": "evd_01a2ca80f14e71dca7b79db542d7cf23"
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
    "verifiedAt": "2026-12-31T05:09:37Z",
    "expiresAt": "2027-01-07T05:09:37Z",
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



