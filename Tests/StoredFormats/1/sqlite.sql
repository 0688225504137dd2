CREATE TABLE necessary_versions (version bigint PRIMARY KEY);
INSERT INTO necessary_versions VALUES(1);
CREATE TABLE necessary_installations (
  id text NOT NULL PRIMARY KEY,
  thumbprint text NOT NULL UNIQUE CHECK (length(thumbprint) = 64),
  platform text NOT NULL CHECK (platform IN ('android', 'ios')),
  key_x text NOT NULL,
  key_y text NOT NULL,
  keyed_hint text,
  claims_key_security bigint,
  security_level text,
  is_hardware_backed bigint,
  key_provider text,
  step_up_x text,
  step_up_y text,
  step_up_factor text CHECK (step_up_factor IN ('passcode', 'biometric')),
  step_up_window_seconds bigint,
  step_up_enrolled_at bigint,
  registered_at bigint NOT NULL,
  last_proved_at bigint,
  is_linked bigint NOT NULL DEFAULT 0
);
INSERT INTO necessary_installations VALUES('bd5c931d-a4ae-4661-9d95-a0ef7ff10864','c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4','ios','65ca51ae77ef771ec606f74bd6ab88ee84e48189d89fd75f346ebf70d9ed3632','0000000000000000000000000000000000000000000000000000000000000000','d8f4cda94870e032802fd3a0ae3ec872d0810650f4a133bd44a5ddc0b035049c',1,'o''"\; -- $1 0101é😀',0,'','ef345aa9800a7d0e994266b3a5ef61f8609686da9fc648ad1af8cacce387290d','7487c9db57d3f52dbdfabbc5b9827140abadf4b29c3f71874fb82b78ba4df732','passcode',30,1000000001,1000000000,1000000002,1);
INSERT INTO necessary_installations VALUES('ad114fca-3460-4144-851e-d91dae51b1e4','29aec2465ef745e70ace10146c6c373f9f8f99a77f441b9e14d2631b06d2ec5d','android','dc52c7adc631d2df7c834b766cda5d0bd2569e2bec07f8efe81604431a7cc6fb','92b4fb8cf8a5b13f69a155fc6ddfa16a91c2f682d091478bb8c0f24405fcaa49','758f55af82efb2bd6210e49e5f9d25393cee62466cabed39862371761ec4b872',1,'strongbox',1,'AndroidKeyStore','2b4504fc972d6d2189322c8a9515b50d8ae0900b2d33111e5ab18033aacfa5ca','b0eefaf0bd12b910031a7dc938a389430daf47606831bb162ae4565b6b8e94a7','biometric',0,1798761600,1798761600,1798761600,1);
CREATE TABLE necessary_links (
  installation_id text NOT NULL REFERENCES necessary_installations (id) ON DELETE CASCADE,
  account text NOT NULL,
  linked_at bigint NOT NULL,
  step_up_x text,
  step_up_y text,
  step_up_factor text CHECK (step_up_factor IN ('passcode', 'biometric')),
  step_up_window_seconds bigint,
  step_up_enrolled_at bigint,
  PRIMARY KEY (installation_id, account)
);
INSERT INTO necessary_links VALUES('bd5c931d-a4ae-4661-9d95-a0ef7ff10864','stored formato''"\; -- $1 0101é😀',1000000003,'defe79f750b6f7434b0bd82776fc3d72569483a14ba6c6a0e43b8f4a9c87fbb8','b4bfa03aa215dbc0054463fd4c5d732d9ed8bd038b412c0431955a6511285647','passcode',30,1000000001);
INSERT INTO necessary_links VALUES('ad114fca-3460-4144-851e-d91dae51b1e4','alice',1798761600,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE necessary_switch_offs (
  thumbprint text NOT NULL PRIMARY KEY,
  code text NOT NULL CHECK (code IN ('installation_inactive', 'device_inactive')),
  since bigint NOT NULL
);
INSERT INTO necessary_switch_offs VALUES('c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4','device_inactive',1000000000);
CREATE TABLE necessary_nonces (
  digest text NOT NULL PRIMARY KEY,
  keep_until bigint NOT NULL
) WITHOUT ROWID;
INSERT INTO necessary_nonces VALUES('e29c511f611a54baf45487f52a424490d358c7d2a00c8f7e6f22b15c74ea599b',1000000600);
INSERT INTO necessary_nonces VALUES('2427bc816daee5e0d9df625df6219cd542f6aeeb2f626d1f0feb8abf6f25bc0a',1798762200);
INSERT INTO necessary_nonces VALUES('4fd0ea69072126b54eb24b4879d23810bfcbae757569c57c85dc1fa2ff0b3bd8',1798762200);
CREATE TABLE necessary_scan_challenges (
  id text NOT NULL PRIMARY KEY,
  installation_id text NOT NULL,
  thumbprint text NOT NULL,
  account text,
  session_digest text NOT NULL,
  operation_digest text,
  plan text NOT NULL,
  nonce_sha256 text NOT NULL,
  issued_at bigint NOT NULL,
  keep_until bigint NOT NULL,
  is_used bigint NOT NULL CHECK (is_used IN (0, 1))
);
INSERT INTO necessary_scan_challenges VALUES('9d6e11e3-bd43-4636-98af-85daa99557a8','bd5c931d-a4ae-4661-9d95-a0ef7ff10864','c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4','stored formato''"\; -- $1 0101é😀','09bfc7b2f18edee59cb8c45a4601142ac7b34b9436878354b09ad38713aea2ea','e607fdf90f269b1bd4a1b9bd36917e972a0d41bcc6c2854ba5246145596ac7f9','{"required_probes":["tracer","app_identity"],"optional_probes":["location"]}','1d691f1bb2d19bf6a632727a1fd7867ca05489adfb9c14bfe3e050d6bb83b458',1000000000,1000000600,0);
CREATE TABLE necessary_reports (
  sequence integer PRIMARY KEY,
  id text NOT NULL UNIQUE,
  installation_id text NOT NULL,
  thumbprint text NOT NULL,
  account text,
  session_digest text NOT NULL,
  operation_digest text,
  plan text NOT NULL,
  payload_sha256 text NOT NULL,
  judgement text NOT NULL,
  decision text NOT NULL,
  measurements text,
  received_at bigint NOT NULL,
  approves_until bigint NOT NULL,
  keep_until bigint NOT NULL,
  spent_at bigint,
  observed_decision text,
  findings text NOT NULL,
  holds_placed bigint NOT NULL
);
INSERT INTO necessary_reports VALUES(1,'71f2a4a0-5e5e-44cd-bf87-71f814b4af3f','bd5c931d-a4ae-4661-9d95-a0ef7ff10864','c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4','stored formato''"\; -- $1 0101é😀','09bfc7b2f18edee59cb8c45a4601142ac7b34b9436878354b09ad38713aea2ea','e607fdf90f269b1bd4a1b9bd36917e972a0d41bcc6c2854ba5246145596ac7f9','{"required_probes":["tracer","app_identity"],"optional_probes":["location"]}','aa1f1593684688438b7510da5bb64841c8e27f1d2ba5f33afc26285db98c15b0','partial','second_factor','{"text":"o''\"\\; -- $1 \u0000\u00010\u0001é😀"}',1000000000,1000000120,1000000900,NULL,'review','[{"code":"frida_port","evidence":"o''\"\\; -- $1 \\u{0}\\u{1}0\\u{1}é😀","collector":9}]',4);
CREATE TABLE necessary_standings (
  thumbprint text NOT NULL PRIMARY KEY,
  keep_until bigint NOT NULL,
  version bigint NOT NULL,
  hold_decision text,
  hold_report_id text,
  hold_ends_at bigint,
  holds_placed bigint NOT NULL,
  inconclusive_scans bigint NOT NULL,
  last_allowed text,
  exemptions text NOT NULL
);
INSERT INTO necessary_standings VALUES('c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4',1000000900,1,'block','71f2a4a0-5e5e-44cd-bf87-71f814b4af3f',1000000007,5,2,'{"platform":"ios","signers":["EXAMPLE001"],"splits":{},"model":"iPhone😀"}','[{"code":"root_files","ends_at":1000000008}]');
CREATE TABLE necessary_pins (
  account text NOT NULL PRIMARY KEY,
  id text NOT NULL,
  version bigint NOT NULL,
  format bigint NOT NULL,
  key_id text NOT NULL,
  hash text NOT NULL,
  set_at bigint NOT NULL,
  wrong_tries bigint NOT NULL CHECK (wrong_tries >= 0),
  is_locked bigint NOT NULL CHECK (is_locked IN (0, 1)),
  claims text NOT NULL
);
INSERT INTO necessary_pins VALUES('stored formato''"\; -- $1 0101é😀','f2c86282-9642-4819-aadc-3a1c2161c53e',9223372036854775806,1,'a960422e','o''"\; -- $1 0101é😀',1000000000,3,1,'[{"id":"68e9e45a-c5d3-47bc-8dc0-cf8b6f62258d","lapses_at":1000000060}]');
INSERT INTO necessary_pins VALUES('alice','5040984d-c482-449a-8c73-38ff3708a35d',0,1,'83637639','$scrypt$ln=15,r=8,p=3$voMd8VWLYm9F6y03i6OguLAHyr4WQydlO5N5PWwtt_s$lJjwEboWOBBX2bT1Gol61zCo2IeshRwE9jcBsfndAVg',1798761600,0,0,'[]');
CREATE TABLE necessary_counters (
  window_end bigint NOT NULL,
  limit_name text NOT NULL,
  subject text NOT NULL,
  count bigint NOT NULL CHECK (count >= 0),
  PRIMARY KEY (window_end, limit_name, subject)
);
INSERT INTO necessary_counters VALUES(1000000060,'sample','4d82c702c1ad09d8cc064af4ac4d379e4c4c92d199eb571a551f2837bae9743a',1);
INSERT INTO necessary_counters VALUES(1798761660,'registrations','ec5db0805dbb16c8c861a050d4f105979702f8b4fd752577ed71a1aee8a9d411',1);
INSERT INTO necessary_counters VALUES(1798765200,'new_installations','ec5db0805dbb16c8c861a050d4f105979702f8b4fd752577ed71a1aee8a9d411',1);
INSERT INTO necessary_counters VALUES(1798761660,'key_challenges','ec5db0805dbb16c8c861a050d4f105979702f8b4fd752577ed71a1aee8a9d411',1);
INSERT INTO necessary_counters VALUES(1798761660,'key_answers','ec5db0805dbb16c8c861a050d4f105979702f8b4fd752577ed71a1aee8a9d411',1);
INSERT INTO necessary_counters VALUES(1798762500,'wrong_credentials_per_account','53beffaf28f9e7157eee107a38065157369b36bf9359ca47a28ac964f2710bfe',0);
INSERT INTO necessary_counters VALUES(1798762500,'wrong_credentials_per_installation','488ae35cd74674d692fd1ed634dc5430a0c24f10f1ed3eb3f56bf811723aef5a',0);
INSERT INTO necessary_counters VALUES(1798765200,'pin_changes','53beffaf28f9e7157eee107a38065157369b36bf9359ca47a28ac964f2710bfe',1);
CREATE INDEX necessary_installations_by_hint ON necessary_installations (keyed_hint);
CREATE INDEX necessary_installations_unlinked ON necessary_installations (last_proved_at, registered_at) WHERE is_linked = 0;
CREATE INDEX necessary_links_by_account ON necessary_links (account);
CREATE INDEX necessary_nonces_by_expiry ON necessary_nonces (keep_until);
CREATE INDEX necessary_scan_challenges_by_expiry ON necessary_scan_challenges (keep_until);
CREATE INDEX necessary_reports_by_installation ON necessary_reports (thumbprint, sequence);
CREATE INDEX necessary_reports_by_account ON necessary_reports (account);
CREATE INDEX necessary_reports_by_expiry ON necessary_reports (keep_until);
CREATE INDEX necessary_standings_by_expiry ON necessary_standings (keep_until);
