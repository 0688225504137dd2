CREATE TABLE necessary_versions (version bigint PRIMARY KEY);
INSERT INTO necessary_versions VALUES(1);
INSERT INTO necessary_versions VALUES(-2);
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
INSERT INTO necessary_installations VALUES('0ef430b3-3194-4a2c-a052-152d403ec244','be8b0407096eca15e3440dc46709495eb28fb603fd8d138c6ffb0294a902bf06','android','2f976159647f2ee3e9f3a1ebc8d12c003026e96913a6c03b8c4da16ad4258def','4fc6be34ccbe29ef03d942cff24962323287ef77f828e084b8670acbb2f939b0','29c3ac4149200f455077a1c1eae446f9e5a9365fcae4675699889e2cfc0bad64',1,'strongbox',1,'AndroidKeyStore','86df00eb405c78d2e062f805d41f2d0622bbbb46866cf968035dd3a3f121a3e6','0bec1bbca67783d024008545cff380f9d3a967dfa4d9b3991d632e8fc540dcd0','biometric',0,1798761600,1798761600,1798761600,1);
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
INSERT INTO necessary_links VALUES('0ef430b3-3194-4a2c-a052-152d403ec244','alice',1798761600,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO necessary_nonces VALUES('893915341acdeb3b884e1ccc0fad4e2acd198a94c5b83a626ed38d3f07afea75',1798762200);
INSERT INTO necessary_nonces VALUES('b4fe997afed0316761e9bf6da5d1aee2a203ed0931da8c5aa09cde4ca3765e9b',1798762200);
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
  last_allowed_ends_at bigint,
  exemptions text NOT NULL
);
INSERT INTO necessary_standings VALUES('c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4',1000000900,1,'block','71f2a4a0-5e5e-44cd-bf87-71f814b4af3f',1000000007,5,2,'{"platform":"ios","signers":["EXAMPLE001"],"splits":{},"model":"iPhone😀"}',1000000009,'[{"code":"root_files","ends_at":1000000008}]');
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
INSERT INTO necessary_pins VALUES('alice','105bd683-8b3c-431e-9338-953f32a2bd0b',0,1,'83637639','$scrypt$ln=15,r=8,p=3$PcrIRMOuyDbCgJr3trtDgbs_4G7C199Buijk5mPdLiw$vJ24yswKY-5Gz-AAQkPJzYHwyPMdNnJFvg9OxeKrYhY',1798761600,0,0,'[]');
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
INSERT INTO necessary_counters VALUES(1798762500,'wrong_credentials_per_installation','612b6920ac9efd6a6d48ee6049ed265b6649ce315cb282d40528b128d9136c91',0);
INSERT INTO necessary_counters VALUES(1798765200,'pin_changes','53beffaf28f9e7157eee107a38065157369b36bf9359ca47a28ac964f2710bfe',1);
CREATE TABLE necessary_applications (
  id text NOT NULL PRIMARY KEY,
  version bigint NOT NULL,
  is_enabled bigint NOT NULL,
  apple_apps text NOT NULL,
  android_apps text NOT NULL,
  origins text NOT NULL,
  allows_development_builds bigint NOT NULL,
  allows_degraded_devices bigint NOT NULL,
  is_production bigint NOT NULL,
  api_key_sha256s text NOT NULL,
  development_spell bigint NOT NULL,
  development_ends_at bigint,
  history text NOT NULL
);
INSERT INTO necessary_applications VALUES('4eb3e9c8a0ac7d0e0b4a438b84d55bff',1,1,'["EXAMPLE001.org.example.wallet"]','[{"package":"org.example.wallet","signer":"fa711e8836f7ae68f3bc94bb335f6c6a8d4df3ca02f1573b5599e8fb3fbb96bc"}]','["https://example.org"]',1,0,0,'["edbbbb207a6d0ea79c0f824972d821816527bdba0dfb18324b9ddeff5d4fb6b2"]',3,1000000000,'[{"event":"made","details":{"n":1},"developer":"o''\"\\; -- $1 \u0000\u00010\u0001é😀","time":1000000000}]');
CREATE TABLE necessary_app_attest_keys (
  id text NOT NULL PRIMARY KEY,
  application text NOT NULL,
  team_id text NOT NULL,
  bundle_id text NOT NULL,
  environment text NOT NULL CHECK (environment IN ('development', 'production')),
  key_x text NOT NULL,
  key_y text NOT NULL,
  receipt text NOT NULL,
  keep_until bigint NOT NULL,
  counter bigint NOT NULL CHECK (counter >= 0),
  risk_metric bigint,
  is_signed_for_development bigint NOT NULL
, receipt_due_at bigint, risk_metric_at bigint);
INSERT INTO necessary_app_attest_keys VALUES('90146f8d0706ae66d9d5eb5583ec3361b48ea2c87bd5dfdce67eac68577d8d3f','4eb3e9c8a0ac7d0e0b4a438b84d55bff','EXAMPLE001','a.b','development','65ca51ae77ef771ec606f74bd6ab88ee84e48189d89fd75f346ebf70d9ed3632','0000000000000000000000000000000000000000000000000000000000000000','AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0+P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn+AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq+wsbKztLW2t7i5uru8vb6/wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t/g4eLj5OXm5+jp6uvs7e7v8PHy8/T19vf4+fr7/P3+/w==',1000000000,4294967294,7,1,NULL,NULL);
CREATE TABLE necessary_installation_trusts (
  thumbprint text NOT NULL PRIMARY KEY,
  trust text NOT NULL,
  build text,
  app_attest_key_id text,
  attested_at bigint NOT NULL,
  keep_until bigint NOT NULL
);
INSERT INTO necessary_installation_trusts VALUES('c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4','1:app:hardware::0','{"team_id":"EXAMPLE001","bundle_id":"a.b","environment":"development"}','90146f8d0706ae66d9d5eb5583ec3361b48ea2c87bd5dfdce67eac68577d8d3f',1000000000,1000000005);
CREATE TABLE necessary_risk_events (
  sequence integer PRIMARY KEY,
  kind text NOT NULL,
  time bigint NOT NULL,
  keep_until bigint NOT NULL,
  account text,
  thumbprint text,
  phone text,
  address text,
  counterparty text,
  amount bigint
, shared_payee text, decision text, pending_for text);
INSERT INTO necessary_risk_events VALUES(1,'o''"\; -- $1 0101é😀',1000000000,1000000900,'stored formato''"\; -- $1 0101é😀','c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4','d8f4cda94870e032802fd3a0ae3ec872d0810650f4a133bd44a5ddc0b035049c','73a9a601db893999d6bb7d7f6e5f2a76484c453eacb5e2ab83a44fce4329f732','46517abf01179bbb89a9b97719a4419dd6baefcd71fc391943f30507c5accadc',-9223372036854775808,NULL,NULL,NULL);
INSERT INTO necessary_risk_events VALUES(2,'o''"\; -- $1 0101é😀',1000000000,1000000060,'stored format 2o''"\; -- $1 0101é😀','76700fa90b77a8588b27e9e646c744c6f64b8339e2484749c0c37c7929d0c359','4378abd8778e5c774eb1fa074157a8305069002786dd8008de77f69b28e30d89','e8a132657fd44ef5a6e9d60338ea4df8007d314bafec7cef02531016ddf333c7','8345ad7dc5d0fb574dcbbad85112c991be8c410797e4e47180ffaa81070696bb',-9223372036854775808,'eaf20bc924ab645c293bc2a254c3d785fc2c097de335356c7fabeb318323974c','3f3a17ae-287e-4562-ab50-785e58e53712','6f6b3dd9ea86887aa5dff5c913c397daa9c3ef433e2366a0a38daab2327066c8');
CREATE TABLE necessary_risk_subjects (
  kind text NOT NULL CHECK (kind IN ('account', 'installation', 'phone', 'address', 'payee')),
  name text NOT NULL,
  owner text,
  first_seen_at bigint NOT NULL,
  keep_until bigint NOT NULL,
  marked_at bigint,
  PRIMARY KEY (kind, name)
);
INSERT INTO necessary_risk_subjects VALUES('payee','46517abf01179bbb89a9b97719a4419dd6baefcd71fc391943f30507c5accadc','stored formato''"\; -- $1 0101é😀',1000000000,1000000900,NULL);
CREATE TABLE necessary_risk_links (
  sequence integer PRIMARY KEY,
  account text NOT NULL,
  thumbprint text NOT NULL,
  phone text,
  first_seen_at bigint NOT NULL,
  active_since bigint NOT NULL,
  approved_at bigint,
  ended_at bigint,
  is_active bigint NOT NULL,
  code_digest text,
  code_expires_at bigint,
  UNIQUE (account, thumbprint)
);
INSERT INTO necessary_risk_links VALUES(1,'stored formato''"\; -- $1 0101é😀','c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4','d8f4cda94870e032802fd3a0ae3ec872d0810650f4a133bd44a5ddc0b035049c',1000000000,1000000000,NULL,NULL,1,NULL,NULL);
INSERT INTO necessary_risk_links VALUES(2,'alice','be8b0407096eca15e3440dc46709495eb28fb603fd8d138c6ffb0294a902bf06','29c3ac4149200f455077a1c1eae446f9e5a9365fcae4675699889e2cfc0bad64',1798761600,1798761600,NULL,NULL,1,NULL,NULL);
CREATE TABLE necessary_risk_decisions (
  sequence integer PRIMARY KEY,
  id text NOT NULL UNIQUE,
  time bigint NOT NULL,
  keep_until bigint NOT NULL,
  action text NOT NULL,
  response text NOT NULL,
  grounds text NOT NULL,
  account text,
  thumbprint text,
  request_digest text,
  report_sha256 text,
  review text CHECK (review IN ('waiting', 'released', 'passed', 'rejected')),
  reviewer text,
  reviewed_at bigint,
  outcome text CHECK (outcome IN ('honest', 'fraud'))
);
INSERT INTO necessary_risk_decisions VALUES(1,'b2adeefc-bf01-4d55-92cb-3d9215c5435a',1000000000,1000000900,'o''"\; -- $1 0101é😀','hold','{"evidence":{"action":"payout","amount":5},"rules":[]}','stored formato''"\; -- $1 0101é😀','c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4','0e2ab2c75f96b22a8cd54e640608ec9bc73bacec695988f9486305b829c0d513','aa1f1593684688438b7510da5bb64841c8e27f1d2ba5f33afc26285db98c15b0','waiting','o''"\; -- $1 0101é😀',1000000004,'fraud');
INSERT INTO necessary_risk_decisions VALUES(2,'3f3a17ae-287e-4562-ab50-785e58e53712',1000000000,1000000900,'o''"\; -- $1 0101é😀','allow','{"evidence":{"action":"payout"},"rules":[]}','stored format 2o''"\; -- $1 0101é😀',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE necessary_audit_events (
  sequence integer PRIMARY KEY,
  received_at bigint NOT NULL,
  keep_until bigint NOT NULL,
  reason text NOT NULL,
  app_version text NOT NULL,
  build_number text NOT NULL,
  environment text NOT NULL,
  claimed_at bigint NOT NULL,
  keyed_hint text NOT NULL,
  thumbprint text,
  account text
);
INSERT INTO necessary_audit_events VALUES(1,1000000000,1000000060,'FRIDA_DETECTED','o''"\; -- $1 0101é😀','0042','TESTFLIGHT',999999999,'2417619350916ae85f25105dc68ceff6912395f4b175989b2c332aeb350c13a4','c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4','stored formato''"\; -- $1 0101é😀');
INSERT INTO necessary_audit_events VALUES(2,1000000000,1000000060,'DETECTOR_ERROR','o''"\; -- $1 0101é😀','0042','TESTFLIGHT',999999999,'2417619350916ae85f25105dc68ceff6912395f4b175989b2c332aeb350c13a4',NULL,NULL);
CREATE TABLE necessary_handoffs (
  id text NOT NULL PRIMARY KEY,
  account text NOT NULL,
  platform text NOT NULL,
  app_version text NOT NULL,
  code_sha256 text NOT NULL UNIQUE,
  challenge text NOT NULL,
  issued_at bigint NOT NULL,
  code_expires_at bigint NOT NULL,
  revoked_at bigint,
  token_sha256 text UNIQUE,
  opened_at bigint,
  keep_until bigint NOT NULL,
  installation text
, last_used_at bigint);
INSERT INTO necessary_handoffs VALUES('0fd25080-7b49-4b5a-b01b-b8bc3b363c75','stored formato''"\; -- $1 0101é😀','ios','468cb447a6cee6da9ae77033464868d4187c5712a81963ea55dda5f0b81e1e2co''"\; -- $1 0101é😀','e3242d2369c2b7fc18b3154714c1ffce3fba8da9c7eed2822b39bf4a7d1f24c8','942aaa6e7309e10273056a8184499f55f082ce206f5f8470b7b1f00b12445dbc',1000000000,1000000120,NULL,NULL,NULL,1000000120,NULL,NULL);
INSERT INTO necessary_handoffs VALUES('31773901-17af-4996-b6f7-041fc3e0af88','stored formato''"\; -- $1 0101é😀','ios','468cb447a6cee6da9ae77033464868d4187c5712a81963ea55dda5f0b81e1e2co''"\; -- $1 0101é😀','5a121199e549f7ab3515ef0c3892d8f17d1dfd08fbbb23aa02b2938cef13c344','418d268c3bf110944c14220427776831c0b9da2eb0499d5394706fb1c3cdc979',1000000000,1000000120,1000000002,'0a7e473a20f486eddb6860550b0abba9b8fd7de35385a7e0825e87955c3a5999',1000000001,1000000600,'bd5c931d-a4ae-4661-9d95-a0ef7ff10864:c6581226d34ef7f1d6d781de89cd0b4ef4ac553cc1919bb6dcf2eaf310b77dc4',NULL);
CREATE TABLE necessary_handoff_audit (
  sequence integer PRIMARY KEY,
  action text NOT NULL,
  time bigint NOT NULL,
  keep_until bigint NOT NULL,
  account text NOT NULL,
  platform text NOT NULL,
  app_version text NOT NULL,
  handoff text,
  rule text,
  reference text
);
INSERT INTO necessary_handoff_audit VALUES(1,'code_issued',1000000000,1000000009,'stored formato''"\; -- $1 0101é😀','android','o''"\; -- $1 0101é😀',NULL,NULL,NULL);
INSERT INTO necessary_handoff_audit VALUES(2,'exchange_refused',1000000000,1000000009,'stored formato''"\; -- $1 0101é😀','android','o''"\; -- $1 0101é😀','0fd25080-7b49-4b5a-b01b-b8bc3b363c75','HANDOFF-1','o''"\; -- $1 0101é😀');
CREATE TABLE necessary_risk_notes (
  kind text NOT NULL,
  subject text NOT NULL,
  name text NOT NULL,
  source text NOT NULL,
  value bigint NOT NULL,
  owner text,
  keep_until bigint NOT NULL,
  PRIMARY KEY (kind, subject, name, source)
);
INSERT INTO necessary_risk_notes VALUES('account','stored format 2o''"\; -- $1 0101é😀','sample','6da82b228ae71b4e3e8079c8d24753949fca6ec1281097e732df893e33e7f88b',-9223372036854775808,'stored format 2o''"\; -- $1 0101é😀',1000000900);
CREATE TABLE necessary_freezes (account text PRIMARY KEY, since bigint NOT NULL);
INSERT INTO necessary_freezes VALUES('stored format 2o''"\; -- $1 0101é😀',1000000000);
CREATE TABLE necessary_policies (id bigint PRIMARY KEY, version bigint NOT NULL, content text NOT NULL);
INSERT INTO necessary_policies VALUES(1,1,'{"rules":{"scam":{"limit":7.5,"mode":"observing"}},"findings":{"root_files":"observing"},"releases":{}}');
CREATE TABLE necessary_trail (
  sequence integer PRIMARY KEY,
  id text NOT NULL UNIQUE,
  action text NOT NULL,
  operator_name text NOT NULL,
  reason text NOT NULL,
  time bigint NOT NULL,
  keep_until bigint NOT NULL,
  account text,
  account_digest text,
  installations text NOT NULL,
  decision text,
  status text NOT NULL,
  effects text NOT NULL
);
INSERT INTO necessary_trail VALUES(1,'13e2d4da-2955-4b05-a4a4-2fba63320b06','freeze','stored format 2o''"\; -- $1 0101é😀','o''"\; -- $1 0101é😀',1000000000,1000000900,'stored format 2o''"\; -- $1 0101é😀','c6fa742b376606a38393c50e850eb6e3a46d9ffac724e54af1c21fee134b4a61','["5edcd999-9dac-477a-9da8-255482417c87:76700fa90b77a8588b27e9e646c744c6f64b8339e2484749c0c37c7929d0c359"]','07584fd1-b6dd-40ac-bbdc-a76a9dcbc301','done','["o''\"\\; -- $1 \u0000\u00010\u0001é😀",""]');
CREATE TABLE necessary_refusals (
  sequence integer PRIMARY KEY,
  reference text NOT NULL UNIQUE,
  time bigint NOT NULL,
  keep_until bigint NOT NULL,
  check_name text NOT NULL,
  rule text NOT NULL,
  explanation text NOT NULL,
  next_step text NOT NULL,
  detail text,
  account text,
  installation_id text,
  decision text
);
INSERT INTO necessary_refusals VALUES(1,'a5f810cea5d9a047',1000000000,1000000900,'requirements','RISK-2','o''"\; -- $1 0101é😀','review','o''"\; -- $1 0101é😀','stored format 2o''"\; -- $1 0101é😀','5edcd999-9dac-477a-9da8-255482417c87','07584fd1-b6dd-40ac-bbdc-a76a9dcbc301');
CREATE TABLE necessary_rollout_hits (
  account text NOT NULL,
  series text NOT NULL,
  day bigint NOT NULL,
  earlier_day bigint,
  keep_until bigint NOT NULL
);
INSERT INTO necessary_rollout_hits VALUES('stored format 2o''"\; -- $1 0101é😀','f2070290ab73f871ef51efd78eda65c8a169e4a305bfebb2b702ed73080d524c',1000000000,NULL,1000000900);
CREATE TABLE necessary_rollout_days (
  day bigint NOT NULL,
  series text NOT NULL,
  customers bigint NOT NULL,
  returned bigint NOT NULL,
  keep_until bigint NOT NULL,
  PRIMARY KEY (day, series)
);
INSERT INTO necessary_rollout_days VALUES(1000000000,'f2070290ab73f871ef51efd78eda65c8a169e4a305bfebb2b702ed73080d524c',1,0,1000000900);
CREATE TABLE necessary_kept_records (
  account text NOT NULL,
  digest text NOT NULL,
  content text NOT NULL,
  keep_until bigint NOT NULL
);
INSERT INTO necessary_kept_records VALUES('stored format 2o''"\; -- $1 0101é😀','79ee0a58b8af7a0be9c84f19e34fed1b5c98ed0c763cd80858d873db57606fda','o''"\; -- $1 0101é😀',1000000900);
CREATE TABLE necessary_confirmations (
  sequence integer PRIMARY KEY,
  id text NOT NULL UNIQUE,
  account text NOT NULL,
  kind text NOT NULL,
  details text NOT NULL,
  code_digest text NOT NULL,
  requirements text NOT NULL,
  asked_at bigint NOT NULL,
  expires_at bigint NOT NULL,
  keep_until bigint NOT NULL,
  action_digest text,
  version bigint NOT NULL,
  state text NOT NULL,
  wrong_codes bigint NOT NULL,
  decided_at bigint,
  decided_by text,
  spent_at bigint,
  receipt text
);
INSERT INTO necessary_confirmations VALUES(1,'23c7d10f-c6fb-49df-82fa-b4ed9dde2d0c','stored format 2o''"\; -- $1 0101é😀','payout','{"To":"o''\"\\; -- $1 \u0000\u00010\u0001é😀","Amount":"1"}','80dcfd3dbabe6f0e715ccf899c46930047e0049da3626deeb81ecee373ee7b73','["app_pin"]',1000000000,1000000300,1000000900,'ddafff1e042f583391c0f4f6e58dac7a293ba26d9e0a5bb4231ffbf8441990ea',2,'approved',1,1000000001,'76700fa90b77a8588b27e9e646c744c6f64b8339e2484749c0c37c7929d0c359',1000000002,'{"receipt_format":1}');
CREATE INDEX necessary_installations_by_hint ON necessary_installations (keyed_hint);
CREATE INDEX necessary_installations_unlinked ON necessary_installations (last_proved_at, registered_at) WHERE is_linked = 0;
CREATE INDEX necessary_links_by_account ON necessary_links (account);
CREATE INDEX necessary_nonces_by_expiry ON necessary_nonces (keep_until);
CREATE INDEX necessary_scan_challenges_by_installation ON necessary_scan_challenges (thumbprint);
CREATE INDEX necessary_scan_challenges_by_account ON necessary_scan_challenges (account);
CREATE INDEX necessary_scan_challenges_by_expiry ON necessary_scan_challenges (keep_until);
CREATE INDEX necessary_reports_by_installation ON necessary_reports (thumbprint, sequence);
CREATE INDEX necessary_reports_by_account ON necessary_reports (account);
CREATE INDEX necessary_reports_by_expiry ON necessary_reports (keep_until);
CREATE INDEX necessary_standings_by_expiry ON necessary_standings (keep_until);
CREATE INDEX necessary_app_attest_keys_by_expiry ON necessary_app_attest_keys (keep_until);
CREATE INDEX necessary_installation_trusts_by_expiry ON necessary_installation_trusts (keep_until);
CREATE INDEX necessary_risk_events_by_account ON necessary_risk_events (account, time, sequence);
CREATE INDEX necessary_risk_events_by_installation ON necessary_risk_events (thumbprint, time, sequence);
CREATE INDEX necessary_risk_events_by_phone ON necessary_risk_events (phone, time, sequence);
CREATE INDEX necessary_risk_events_by_address ON necessary_risk_events (address, time, sequence);
CREATE INDEX necessary_risk_events_by_expiry ON necessary_risk_events (keep_until);
CREATE INDEX necessary_risk_subjects_by_owner ON necessary_risk_subjects (owner);
CREATE INDEX necessary_risk_subjects_by_expiry ON necessary_risk_subjects (keep_until);
CREATE INDEX necessary_risk_links_by_installation ON necessary_risk_links (thumbprint, first_seen_at, sequence);
CREATE INDEX necessary_risk_links_by_phone ON necessary_risk_links (phone, first_seen_at, sequence);
CREATE INDEX necessary_risk_decisions_by_account ON necessary_risk_decisions (account);
CREATE INDEX necessary_risk_decisions_by_expiry ON necessary_risk_decisions (keep_until);
CREATE INDEX necessary_risk_decisions_held ON necessary_risk_decisions (request_digest, sequence) WHERE review IS NOT NULL;
CREATE UNIQUE INDEX necessary_risk_decisions_waiting ON necessary_risk_decisions (request_digest) WHERE review = 'waiting';
CREATE INDEX necessary_audit_events_by_hint ON necessary_audit_events (keyed_hint, sequence);
CREATE INDEX necessary_audit_events_by_installation ON necessary_audit_events (thumbprint, sequence);
CREATE INDEX necessary_audit_events_by_account ON necessary_audit_events (account);
CREATE INDEX necessary_audit_events_by_expiry ON necessary_audit_events (keep_until);
CREATE INDEX necessary_handoffs_by_account ON necessary_handoffs (account);
CREATE INDEX necessary_handoffs_by_expiry ON necessary_handoffs (keep_until);
CREATE INDEX necessary_handoffs_unrevoked ON necessary_handoffs (id) WHERE revoked_at IS NULL;
CREATE INDEX necessary_handoff_audit_by_account ON necessary_handoff_audit (account, sequence);
CREATE INDEX necessary_handoff_audit_by_expiry ON necessary_handoff_audit (keep_until);
CREATE INDEX necessary_risk_notes_by_source ON necessary_risk_notes (source) WHERE source <> '';
CREATE INDEX necessary_risk_notes_by_owner ON necessary_risk_notes (owner) WHERE owner IS NOT NULL;
CREATE INDEX necessary_risk_notes_by_expiry ON necessary_risk_notes (keep_until);
CREATE INDEX necessary_trail_by_operator ON necessary_trail (operator_name, sequence);
CREATE INDEX necessary_trail_by_digest ON necessary_trail (account_digest, sequence);
CREATE INDEX necessary_trail_by_account ON necessary_trail (account);
CREATE INDEX necessary_trail_untold ON necessary_trail (sequence) WHERE status = 'untold';
CREATE INDEX necessary_trail_by_expiry ON necessary_trail (keep_until);
CREATE INDEX necessary_refusals_by_account ON necessary_refusals (account, sequence);
CREATE INDEX necessary_refusals_by_installation ON necessary_refusals (installation_id, sequence);
CREATE INDEX necessary_refusals_by_expiry ON necessary_refusals (keep_until);
CREATE UNIQUE INDEX necessary_rollout_hits_by_account ON necessary_rollout_hits (account, series);
CREATE INDEX necessary_rollout_hits_by_expiry ON necessary_rollout_hits (keep_until);
CREATE INDEX necessary_rollout_days_by_expiry ON necessary_rollout_days (keep_until);
CREATE UNIQUE INDEX necessary_kept_records_by_account ON necessary_kept_records (account, digest);
CREATE INDEX necessary_kept_records_by_expiry ON necessary_kept_records (keep_until);
CREATE INDEX necessary_confirmations_by_account ON necessary_confirmations (account, asked_at, sequence);
CREATE INDEX necessary_confirmations_by_expiry ON necessary_confirmations (keep_until);
CREATE INDEX necessary_risk_kinds_of_account ON necessary_risk_events (account, kind, time, sequence) WHERE account IS NOT NULL;
CREATE INDEX necessary_risk_kinds_of_installation ON necessary_risk_events (thumbprint, kind, time, sequence) WHERE thumbprint IS NOT NULL;
CREATE INDEX necessary_risk_kinds_of_phone ON necessary_risk_events (phone, kind, time, sequence) WHERE phone IS NOT NULL;
CREATE INDEX necessary_risk_kinds_of_address ON necessary_risk_events (address, kind, time, sequence) WHERE address IS NOT NULL;
CREATE INDEX necessary_risk_kinds_of_payee ON necessary_risk_events (shared_payee, kind, time, sequence) WHERE shared_payee IS NOT NULL;
CREATE INDEX necessary_risk_events_by_decision ON necessary_risk_events (decision) WHERE decision IS NOT NULL;
CREATE UNIQUE INDEX necessary_risk_events_pending ON necessary_risk_events (account, pending_for) WHERE pending_for IS NOT NULL;
CREATE INDEX necessary_risk_decisions_by_time ON necessary_risk_decisions (time, sequence);
CREATE INDEX necessary_risk_decisions_queue ON necessary_risk_decisions (sequence) WHERE review = 'waiting';
CREATE INDEX necessary_risk_decisions_open ON necessary_risk_decisions (account, sequence) WHERE review IN ('waiting', 'released');
CREATE INDEX necessary_risk_decisions_of_account ON necessary_risk_decisions (account, sequence);
CREATE INDEX necessary_standings_held ON necessary_standings (hold_ends_at, thumbprint) WHERE hold_ends_at IS NOT NULL;
CREATE INDEX necessary_risk_decisions_by_installation ON necessary_risk_decisions (thumbprint) WHERE thumbprint IS NOT NULL;
CREATE INDEX necessary_installations_proved_by_hint ON necessary_installations (keyed_hint, registered_at) WHERE last_proved_at IS NOT NULL;
CREATE INDEX necessary_handoffs_by_version ON necessary_handoffs (platform, app_version, id) WHERE revoked_at IS NULL;
CREATE INDEX necessary_app_attest_keys_by_due ON necessary_app_attest_keys ((coalesce(receipt_due_at, 0)));
