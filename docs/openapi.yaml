openapi: 3.1.0
info:
  title: Necessary Server
  version: "1"
  description: |
    The eight calls that the Necessary phone SDKs make, and then the routes of each optional module, under its tag. Binary
    values are base64url without padding, and hashes are SHA-256 in lower-case hex. Unknown members of a request are
    ignored. A host may add members to an answer, and refuse with codes of its own. Each 401 has `WWW-Authenticate`.
servers:
  - url: http://127.0.0.1:8787
    description: The sample backend

paths:
  /v1/installations/register:
    post:
      operationId: register
      summary: Register an installation
      description: Apps repeat this at every start. For a key that is held already, nothing changes.
      security: []
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Registration" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/Registered" } } }
        "400":
          description: The message cannot be used.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [bad_request] } } } }
        "403":
          description: It is not allowed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_inactive, device_inactive] } } } }
        "409":
          description: The proposed ID is held under another key.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_id_taken] } } } }
        "413":
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [too_large] } } } }
        "429":
          description: Wait for `details.retry_after_seconds`.
          headers: { Retry-After: { required: true, schema: { type: integer } } }
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [rate_limited] } } } }
        "503":
          description: It could not be checked, and counts against nobody.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [unavailable] } } } }

  /v1/installations/challenge:
    post:
      operationId: keyChallenge
      summary: Ask for a key challenge
      description: It lasts 120 seconds.
      security: []
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/KeyChallengeRequest" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/KeyChallenge" } } }
        "400":
          description: The message cannot be used.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [bad_request] } } } }
        "403":
          description: It is not allowed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_inactive, device_inactive] } } } }
        "404":
          description: The installation is unknown.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_not_found] } } } }
        "413":
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [too_large] } } } }
        "429":
          description: Wait for `details.retry_after_seconds`.
          headers: { Retry-After: { required: true, schema: { type: integer } } }
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [rate_limited] } } } }
        "503":
          description: It could not be checked, and counts against nobody.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [unavailable] } } } }

  /v1/installations/verify:
    post:
      operationId: proveKey
      summary: Answer a key challenge
      description: The session that it opens lasts ten minutes.
      security: []
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/KeyAnswer" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/InstallationSession" } } }
        "400":
          description: The message cannot be used.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [bad_request] } } } }
        "401":
          description: A session, proof or credential does not hold.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error:
                    properties:
                      code:
                        enum: [challenge_expired, challenge_used, proof_not_accepted, invalid_installation_signature]
        "403":
          description: It is not allowed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_inactive, device_inactive] } } } }
        "404":
          description: The installation is unknown.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_not_found] } } } }
        "413":
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [too_large] } } } }
        "429":
          description: Wait for `details.retry_after_seconds`.
          headers: { Retry-After: { required: true, schema: { type: integer } } }
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [rate_limited] } } } }
        "503":
          description: It could not be checked, and counts against nobody.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [unavailable] } } } }

  /v1/integrity/challenge:
    post:
      operationId: scanChallenge
      summary: Ask for a scan
      description: It lasts 60 seconds. Naming an operation needs an account session.
      security:
        - { installationSession: [], accessProof: [], accessSignature: [] }
        - { accountSession: [], accessProof: [], accessSignature: [] }
      requestBody:
        required: false
        content: { application/json: { schema: { $ref: "#/components/schemas/ScanRequest" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/ScanChallenge" } } }
        "400":
          description: The message cannot be used.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [bad_request, invalid_operation] } } } }
        "401":
          description: A session, proof or credential does not hold.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error:
                    properties:
                      code:
                        enum:
                          [not_signed_in, expired_token, proof_not_accepted, invalid_installation_signature,
                           proof_reused]
        "403":
          description: It is not allowed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error: { properties: { code: { enum: [installation_inactive, device_inactive, account_inactive] } } }
        "404":
          description: The installation is unknown.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_not_found] } } } }
        "413":
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [too_large] } } } }
        "429":
          description: Wait for `details.retry_after_seconds`.
          headers: { Retry-After: { required: true, schema: { type: integer } } }
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [rate_limited] } } } }
        "503":
          description: It could not be checked, and counts against nobody.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [unavailable] } } } }

  /v1/integrity/report:
    post:
      operationId: report
      summary: Send a report
      description: It must come under the session that asked for the scan.
      security:
        - { installationSession: [], accessProof: [], accessSignature: [] }
        - { accountSession: [], accessProof: [], accessSignature: [] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/SignedReport" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/ScanResult" } } }
        "400":
          description: The message cannot be used.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error:
                    properties:
                      code:
                        enum: [bad_request, report_not_accepted, integrity_report_stale, integrity_probe_missing]
        "401":
          description: A session, proof or credential does not hold.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error:
                    properties:
                      code:
                        enum:
                          [not_signed_in, expired_token, proof_not_accepted, invalid_installation_signature,
                           proof_reused, integrity_challenge_expired, integrity_challenge_replay]
        "403":
          description: It is not allowed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error: { properties: { code: { enum: [installation_inactive, device_inactive, account_inactive] } } }
        "404":
          description: The installation is unknown.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_not_found] } } } }
        "413":
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [too_large] } } } }
        "503":
          description: It could not be checked, and counts against nobody.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [unavailable] } } } }

  /v1/account/app-pin:
    post:
      operationId: setPIN
      summary: Set the app PIN
      description: It clears any lock. An app can change this path.
      security:
        - { accountSession: [], accessProof: [], accessSignature: [] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/NewPIN" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/PINSet" } } }
        "400":
          description: The message cannot be used.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [bad_request] } } } }
        "401":
          description: A session, proof or credential does not hold.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error:
                    properties:
                      code:
                        enum:
                          [not_signed_in, expired_token, proof_not_accepted, invalid_installation_signature,
                           proof_reused, reauthentication_failed]
        "403":
          description: It is not allowed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error: { properties: { code: { enum: [installation_inactive, device_inactive, account_inactive] } } }
        "404":
          description: The installation is unknown.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_not_found] } } } }
        "413":
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [too_large] } } } }
        "429":
          description: Wait for `details.retry_after_seconds`.
          headers: { Retry-After: { required: true, schema: { type: integer } } }
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [rate_limited] } } } }
        "503":
          description: It could not be checked, and counts against nobody.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [unavailable, pin_unavailable] } } } }

  /v1/account/app-pin/proof:
    post:
      operationId: provePIN
      summary: Enter the PIN for one request
      description: The proof lasts 120 seconds. An app can change this path.
      security:
        - { accountSession: [], accessProof: [], accessSignature: [] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/PINEntry" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/PINProof" } } }
        "400":
          description: The message cannot be used.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [bad_request] } } } }
        "401":
          description: A session, proof or credential does not hold.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error:
                    properties:
                      code:
                        enum:
                          [not_signed_in, expired_token, proof_not_accepted, invalid_installation_signature,
                           proof_reused]
        "403":
          description: It is not allowed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error:
                    properties:
                      code:
                        enum:
                          [installation_inactive, device_inactive, account_inactive, app_pin_not_set, app_pin_invalid,
                           app_pin_locked]
        "404":
          description: The installation is unknown.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_not_found] } } } }
        "413":
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [too_large] } } } }
        "429":
          description: Wait for `details.retry_after_seconds`.
          headers: { Retry-After: { required: true, schema: { type: integer } } }
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [rate_limited, pin_busy] } } } }
        "503":
          description: It could not be checked, and counts against nobody.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [unavailable, pin_unavailable] } } } }

  /v1/installations/stepup-key:
    post:
      operationId: reenrol
      summary: Replace the step-up key
      description: The key is replaced for this account alone. An app can change this path.
      security:
        - { accountSession: [], accessProof: [], accessSignature: [] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Reenrolment" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/Reenrolled" } } }
        "400":
          description: The message cannot be used.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [bad_request] } } } }
        "401":
          description: A session, proof or credential does not hold.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error:
                    properties:
                      code:
                        enum:
                          [not_signed_in, expired_token, proof_not_accepted, invalid_installation_signature,
                           proof_reused, reauthentication_failed]
        "403":
          description: It is not allowed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties:
                  error:
                    properties:
                      code:
                        enum: [installation_inactive, device_inactive, account_inactive, step_up_not_accepted]
        "404":
          description: The installation is unknown.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [installation_not_found] } } } }
        "413":
          description: The body is too large.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [too_large] } } } }
        "429":
          description: Wait for `details.retry_after_seconds`.
          headers: { Retry-After: { required: true, schema: { type: integer } } }
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [rate_limited] } } } }
        "503":
          description: It could not be checked, and counts against nobody.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Error"
                properties: { error: { properties: { code: { enum: [unavailable] } } } }

  /v1/account/confirmations:
    post:
      operationId: listConfirmations
      tags: [confirmations]
      summary: List the confirmations that wait
      security:
        - { accountSession: [], accessProof: [], accessSignature: [] }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/Confirmations" } } }
        default: { $ref: "#/components/responses/Refused" }

  /v1/account/confirmations/decide:
    post:
      operationId: decideConfirmation
      tags: [confirmations]
      summary: Approve or decline a confirmation
      description: An approval usually needs step-up or a PIN proof too.
      security:
        - { accountSession: [], accessProof: [], accessSignature: [] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ConfirmationDecision" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/ConfirmationDecided" } } }
        default: { $ref: "#/components/responses/Refused" }

  /v1/account/phones/code:
    post:
      operationId: approvalCode
      tags: [risk]
      summary: Ask for the code that a new phone shows
      security:
        - { accountSession: [], accessProof: [], accessSignature: [] }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/ApprovalCode" } } }
        default: { $ref: "#/components/responses/Refused" }

  /v1/account/phones/approve:
    post:
      operationId: approvePhone
      tags: [risk]
      summary: Approve the phone that shows a code
      description: It needs a trusted phone, and step-up or a PIN proof.
      security:
        - { accountSession: [], accessProof: [], accessSignature: [] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/PhoneApproval" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/PhoneApproved" } } }
        default: { $ref: "#/components/responses/Refused" }

  /v1/installations/attestation:
    post:
      operationId: attest
      tags: [attestation]
      summary: Attest an installation
      description: A body with no `attestation` asks for a challenge.
      security:
        - { installationSession: [], accessProof: [], accessSignature: [] }
        - { accountSession: [], accessProof: [], accessSignature: [] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Attesting" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/Attested" } } }
        default: { $ref: "#/components/responses/Refused" }

  /audit/events:
    post:
      operationId: auditEvent
      tags: [lockout]
      summary: Report that the app has locked itself
      security:
        - {}
        - { installationSession: [], accessProof: [], accessSignature: [] }
        - { accountSession: [], accessProof: [], accessSignature: [] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/LockoutEvent" } } }
      responses:
        "202":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/EventAccepted" } } }
        default: { $ref: "#/components/responses/Refused" }

  /api/client/v1/config:
    get:
      operationId: signInConfiguration
      tags: [sign-in]
      summary: Read whether and where an app can sign in
      security: []
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/SignInConfiguration" } } }
        default: { $ref: "#/components/responses/Refused" }

  /native/sign-in:
    get:
      operationId: authorize
      tags: [sign-in]
      summary: Show the browser a form to confirm, or the host's sign-in
      security: []
      parameters:
        - { name: client, in: query, required: true, schema: { $ref: "#/components/schemas/Platform" } }
        - { name: app_version, in: query, required: true, schema: { $ref: "#/components/schemas/AppVersion" } }
        - { name: code_challenge, in: query, required: true, schema: { $ref: "#/components/schemas/Bytes32" } }
        - { name: code_challenge_method, in: query, required: true, schema: { const: S256 } }
        - { name: state, in: query, required: true, schema: { type: string, pattern: "^[A-Za-z0-9._~-]{22,128}$" } }
      responses:
        default: { $ref: "#/components/responses/Page" }
    post:
      operationId: confirmSignIn
      tags: [sign-in]
      summary: Send that form
      security: []
      parameters:
        - { name: client, in: query, required: true, schema: { $ref: "#/components/schemas/Platform" } }
        - { name: app_version, in: query, required: true, schema: { $ref: "#/components/schemas/AppVersion" } }
        - { name: code_challenge, in: query, required: true, schema: { $ref: "#/components/schemas/Bytes32" } }
        - { name: code_challenge_method, in: query, required: true, schema: { const: S256 } }
        - { name: state, in: query, required: true, schema: { type: string, pattern: "^[A-Za-z0-9._~-]{22,128}$" } }
      requestBody:
        required: true
        content: { application/x-www-form-urlencoded: { schema: { $ref: "#/components/schemas/SignInForm" } } }
      responses:
        "303": { description: To the callback with a code or an error. }
        default: { $ref: "#/components/responses/Page" }

  /native/sign-in/complete:
    get:
      operationId: callback
      tags: [sign-in]
      summary: Show a link to the app, where the phone has not opened it
      security: []
      parameters:
        - { name: code, in: query, schema: { $ref: "#/components/schemas/Bytes32" } }
        - { name: error, in: query, schema: { const: access_denied } }
        - { name: state, in: query, required: true, schema: { type: string } }
      responses:
        default: { $ref: "#/components/responses/Page" }

  /api/client/v1/auth/exchange:
    post:
      operationId: exchange
      tags: [sign-in]
      summary: Exchange a code for a session
      description: It needs no proof where binding is optional.
      security:
        - { installationSession: [], accessProof: [], accessSignature: [] }
        - {}
      parameters:
        - { name: X-Client, in: header, required: true, schema: { $ref: "#/components/schemas/Platform" } }
        - { name: X-App-Version, in: header, required: true, schema: { $ref: "#/components/schemas/AppVersion" } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/Exchange" } } }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/AppSession" } } }
        default: { $ref: "#/components/responses/Refused" }

  /api/client/v1/session:
    get:
      operationId: readSession
      tags: [sign-in]
      summary: Read the session
      security:
        - { accountSession: [], accessProof: [], accessSignature: [] }
        - { accountSession: [] }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/AppSession" } } }
        default: { $ref: "#/components/responses/Refused" }
    delete:
      operationId: signOut
      tags: [sign-in]
      summary: End the session
      security:
        - { accountSession: [], accessProof: [], accessSignature: [] }
        - { accountSession: [] }
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/SignedOut" } } }
        default: { $ref: "#/components/responses/Refused" }

  /.well-known/apple-app-site-association:
    get:
      operationId: appleAssociation
      tags: [sign-in]
      summary: Read Apple's association file
      security: []
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/AppleAssociation" } } }
        default: { $ref: "#/components/responses/Refused" }

  /.well-known/assetlinks.json:
    get:
      operationId: androidAssociation
      tags: [sign-in]
      summary: Read Android's association file
      security: []
      responses:
        "200":
          description: Done.
          content: { application/json: { schema: { $ref: "#/components/schemas/AndroidAssociation" } } }
        default: { $ref: "#/components/responses/Refused" }

components:
  responses:
    Refused:
      description: An error. The module's page of the specification has its statuses and codes.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    Page:
      description: A page for the person, which may tell of an error.
      content: { text/html: { schema: { type: string } } }

  securitySchemes:
    installationSession: { type: http, scheme: bearer, description: The `device_token` of a key proof. }
    accountSession: { type: http, scheme: bearer, description: A token that the host issued for this installation. }
    accessProof:
      type: apiKey
      in: header
      name: X-Access-Proof
      description: |
        Base64url of a JSON object with `version` 2, `installation_id`, `method`, `path`, `query`, `body_sha256`,
        `access_token_sha256`, a `nonce` of 32 bytes and a `timestamp` in Unix seconds.
    accessSignature:
      type: apiKey
      in: header
      name: X-Access-Signature
      description: The installation key's signature over the decoded proof.

  schemas:
    ID: { type: string, format: uuid }
    Time: { type: string, format: date-time }
    SHA256: { type: string, pattern: "^[0-9a-f]{64}$" }
    Base64URL: { type: string, pattern: "^[A-Za-z0-9_-]+$" }
    Bytes32: { type: string, pattern: "^[A-Za-z0-9_-]{42}[AEIMQUYcgkosw048]$" }
    Signature:
      description: ECDSA over SHA-256, in DER.
      type: string
      pattern: "^[A-Za-z0-9_-]{1,96}$"
    Platform: { enum: [android, ios] }
    PublicKey:
      description: A point on P-256.
      type: object
      required: [kty, crv, x, "y"]
      properties:
        kty: { const: EC }
        crv: { const: P-256 }
        alg: { const: ES256 }
        x: { $ref: "#/components/schemas/Bytes32" }
        "y": { $ref: "#/components/schemas/Bytes32" }
    StepUpUnlock:
      type: object
      required: [factor, mode, window_seconds]
      properties:
        factor: { enum: [passcode, biometric] }
        mode: { enum: [per_use, windowed] }
        window_seconds: { type: integer, minimum: 0, maximum: 3600, description: 0 exactly when the mode is `per_use`. }
    Operation:
      description: One request that is yet to be sent.
      type: object
      required: [method, path, query, body_sha256]
      properties:
        method: { type: string, pattern: "^[A-Z]+$" }
        path: { type: string, pattern: "^/[^?]*$" }
        query: { type: string }
        body_sha256: { $ref: "#/components/schemas/SHA256" }

    Registration:
      type: object
      required: [installation_id, platform, public_key]
      properties:
        installation_id: { $ref: "#/components/schemas/ID" }
        platform: { $ref: "#/components/schemas/Platform" }
        public_key: { $ref: "#/components/schemas/PublicKey" }
        reinstall_hint:
          type: [object, "null"]
          required: [kind, value]
          properties:
            kind: { enum: [android_id_sha256, idfv_sha256] }
            value: { $ref: "#/components/schemas/SHA256" }
        key_security:
          type: [object, "null"]
          properties:
            security_level: { type: [string, "null"], pattern: "^[ -~]{0,64}$" }
            hardware_backed: { type: [boolean, "null"] }
            provider: { type: [string, "null"], pattern: "^[ -~]{0,64}$" }
        stepup_public_key: { $ref: "#/components/schemas/PublicKey" }
        stepup_key_auth: { $ref: "#/components/schemas/StepUpUnlock" }
      examples:
        - installation_id: 5d1c7a90-3b2e-4f68-9a41-c07e8d2b6f13
          platform: android
          public_key:
            kty: EC
            crv: P-256
            x: axfR8uEsQkf4vOblY6RA8ncDfYEt6zOg9KE5RdiYwpY
            "y": T-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU
    Registered:
      type: object
      required: [installation_id, stepup_key_registered]
      properties:
        installation_id: { $ref: "#/components/schemas/ID" }
        stepup_key_registered: { type: boolean }
        stepup_key_matches: { type: [boolean, "null"], description: Only for a key that was held already. }

    KeyChallengeRequest:
      type: object
      required: [installation_id]
      properties:
        installation_id: { $ref: "#/components/schemas/ID" }
      examples:
        - installation_id: 5d1c7a90-3b2e-4f68-9a41-c07e8d2b6f13
    KeyChallenge:
      type: object
      required: [challenge_id, payload, expires_at]
      properties:
        challenge_id: { $ref: "#/components/schemas/ID" }
        payload: { $ref: "#/components/schemas/Base64URL" }
        expires_at: { $ref: "#/components/schemas/Time" }

    KeyAnswer:
      type: object
      required: [installation_id, challenge_id, payload, signature]
      properties:
        installation_id: { $ref: "#/components/schemas/ID" }
        challenge_id: { $ref: "#/components/schemas/ID" }
        payload: { $ref: "#/components/schemas/Base64URL" }
        signature: { $ref: "#/components/schemas/Signature" }
    InstallationSession:
      type: object
      required: [device_token, expires_at]
      properties:
        device_token: { type: string }
        expires_at: { $ref: "#/components/schemas/Time" }

    ScanRequest:
      type: object
      properties:
        operation: { oneOf: [{ $ref: "#/components/schemas/Operation" }, { type: "null" }] }
    ScanChallenge:
      type: object
      required: [challenge_id, nonce, platform, required_probes, optional_probes, expires_at]
      properties:
        challenge_id: { $ref: "#/components/schemas/ID" }
        nonce: { $ref: "#/components/schemas/Bytes32" }
        platform: { $ref: "#/components/schemas/Platform" }
        required_probes: { type: array, items: { type: string } }
        optional_probes: { type: array, items: { type: string } }
        expires_at: { $ref: "#/components/schemas/Time" }

    SignedReport:
      type: object
      required: [report_payload, report_signature]
      properties:
        report_payload: { type: string, pattern: "^[A-Za-z0-9_-]+$", maxLength: 87382 }
        report_signature: { $ref: "#/components/schemas/Signature" }
    ScanResult:
      type: object
      required: [integrity]
      properties:
        integrity:
          type: object
          required: [report_id, next]
          properties:
            report_id: { $ref: "#/components/schemas/ID" }
            next: { enum: [allow, second_factor, scan_again, review, block] }

    NewPIN:
      type: object
      required: [pin]
      properties:
        pin: { type: string, pattern: "^[0-9]{4,12}$", description: "Six digits, unless the host chose otherwise." }
        password: { type: string, description: Or whatever else the host re-authenticates by. }
    PINSet:
      type: object
      required: [app_pin_set]
      properties:
        app_pin_set: { const: true }

    PINEntry:
      type: object
      required: [pin, request]
      properties:
        pin: { type: string }
        request:
          allOf:
            - { $ref: "#/components/schemas/Operation" }
            - required: [nonce]
              properties:
                nonce: { $ref: "#/components/schemas/Bytes32" }
    PINProof:
      type: object
      required: [app_pin_proof, expires_at]
      properties:
        app_pin_proof: { $ref: "#/components/schemas/Base64URL" }
        expires_at: { $ref: "#/components/schemas/Time" }

    Reenrolment:
      type: object
      required: [stepup_public_key, stepup_key_auth, stepup_key_proof, stepup_key_signature]
      properties:
        stepup_public_key: { $ref: "#/components/schemas/PublicKey" }
        stepup_key_auth: { $ref: "#/components/schemas/StepUpUnlock" }
        stepup_key_proof: { $ref: "#/components/schemas/Base64URL" }
        stepup_key_signature: { $ref: "#/components/schemas/Signature" }
        password: { type: string, description: Or whatever else the host re-authenticates by. }
    Reenrolled:
      type: object
      required: [stepup_key_registered]
      properties:
        stepup_key_registered: { const: true }

    Confirmation:
      type: object
      required: [id, kind, details, expires_at]
      properties:
        id: { $ref: "#/components/schemas/ID" }
        kind: { type: string }
        details: { type: object, maxProperties: 16, additionalProperties: { type: string } }
        expires_at: { $ref: "#/components/schemas/Time" }
    Confirmations:
      type: object
      required: [confirmations]
      properties:
        confirmations: { type: array, items: { $ref: "#/components/schemas/Confirmation" } }
    ConfirmationDecision:
      type: object
      required: [id, decision]
      properties:
        id: { $ref: "#/components/schemas/ID" }
        decision: { enum: [approve, decline] }
        code: { type: string, description: What the person typed. An approval needs it. }
        details: { type: object, maxProperties: 16, additionalProperties: { type: string } }
    ConfirmationDecided:
      type: object
      required: [state]
      properties:
        state: { enum: [approved, declined] }
    ApprovalCode:
      type: object
      required: [code, expires_at]
      properties:
        code: { type: string, pattern: "^[0-9]{8}$" }
        expires_at: { $ref: "#/components/schemas/Time" }
    PhoneApproval:
      type: object
      required: [code]
      properties:
        code: { type: string }
    PhoneApproved:
      type: object
      required: [approved]
      properties:
        approved: { const: true }
    Attestation:
      type: object
      required: [platform]
      description: Its binary values are in standard base64.
      properties:
        platform: { $ref: "#/components/schemas/Platform" }
        challenge: { type: string }
        keyId: { type: string }
        attestation: { type: string }
        assertion: { type: string }
        certificateChain: { type: array, items: { type: string } }
        integrityToken: { type: string }
        unavailable: { enum: [simulator, emulator, expo_go, unsupported, keystore_error] }
    Attesting:
      type: object
      properties:
        attestation: { $ref: "#/components/schemas/Attestation" }
    Trust:
      type: object
      required: [trust, status]
      properties:
        trust: { enum: [hardware, degraded, development] }
        status: { enum: [verified, degraded, development] }
        reason: { type: string }
    Attested:
      type: object
      properties:
        challenge: { type: string }
        expires_at: { $ref: "#/components/schemas/Time" }
        attestation: { $ref: "#/components/schemas/Trust" }
    LockoutEvent:
      type: object
      required: [event_type, reason_code, app_version, build_number, device_id_pseudo, timestamp, environment]
      additionalProperties: false
      properties:
        event_type: { const: ANTI_TAMPERING_LOCKOUT }
        reason_code: { enum: [JAILBREAK_DETECTED, FRIDA_DETECTED, CODESIGN_INVALID, DETECTOR_ERROR] }
        app_version: { type: string, maxLength: 64, description: A semantic version. }
        build_number: { type: string, pattern: "^[0-9]{1,18}$" }
        device_id_pseudo: { $ref: "#/components/schemas/SHA256" }
        timestamp: { $ref: "#/components/schemas/Time" }
        environment: { enum: [DEBUG, SIMULATOR, QA, RELEASE, TESTFLIGHT, PRODUCTION] }
    EventAccepted:
      type: object
      required: [accepted]
      properties:
        accepted: { const: true }
    AppVersion: { type: string, pattern: "^[0-9]{1,10}([.][0-9]{1,10}){0,3}([+][0-9]{1,10}([.][0-9]{1,10}){0,3})?$" }
    SignInOffer:
      type: object
      required: [enabled, clients, codeChallengeMethods, authorizationPath, exchangePath, sessionPath, sessionBinding, minimumAppVersions]
      properties:
        enabled: { type: boolean }
        clients: { type: array, items: { $ref: "#/components/schemas/Platform" } }
        codeChallengeMethods: { type: array, items: { const: S256 } }
        authorizationPath: { type: string }
        exchangePath: { type: string }
        sessionPath: { type: string }
        sessionBinding: { enum: [required, optional] }
        minimumAppVersions: { type: object, additionalProperties: { $ref: "#/components/schemas/AppVersion" } }
    SignInConfiguration:
      type: object
      required: [contractVersion, origin, authentication]
      properties:
        contractVersion: { const: 2 }
        origin: { type: [string, "null"] }
        authentication: { type: object, properties: { nativeSignIn: { $ref: "#/components/schemas/SignInOffer" } } }
    SignInForm:
      type: object
      required: [confirmation, decision]
      properties:
        confirmation: { type: string }
        decision: { type: string, description: Anything but `allow` denies it. }
    Exchange:
      type: object
      required: [code, codeVerifier]
      properties:
        code: { $ref: "#/components/schemas/Bytes32" }
        codeVerifier: { type: string, pattern: "^[A-Za-z0-9._~-]{43,128}$" }
    AppSession:
      type: object
      required: [sessionId, expiresAt, bound, account]
      properties:
        sessionId: { $ref: "#/components/schemas/ID" }
        expiresAt: { $ref: "#/components/schemas/Time" }
        bound: { type: boolean }
        account: { type: object, description: The host's summary. }
        sessionToken: { type: string, description: Only the exchange gives it. }
    SignedOut:
      type: object
      required: [revoked]
      properties:
        revoked: { const: true }
    AppleAssociation: { type: object, required: [applinks, webcredentials] }
    AndroidAssociation: { type: array, items: { type: object, required: [relation, target] } }

    Error:
      type: object
      required: [error]
      properties:
        error:
          type: object
          required: [code, message, details]
          properties:
            code: { type: string }
            message: { type: string }
            details:
              type: object
              required: [next, reference]
              properties:
                next: { type: string, description: "What the app should do, such as `retry` or `sign_in`." }
                reference: { type: string, description: It finds the exact reason in the server's log. }
                field: { type: string, description: With `bad_request`. }
                retry_after_seconds: { type: integer, minimum: 0, description: With status 429. }
                state: { type: string, description: With `confirmation_closed`. }
                missing_probes: { type: array, items: { type: string }, description: With `integrity_probe_missing`. }
