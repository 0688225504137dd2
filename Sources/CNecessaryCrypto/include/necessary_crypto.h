// The only way from Swift to OpenSSL. Every function is safe on any thread, and leaves that thread's OpenSSL error
// queue empty, so that it cannot disturb the host's own TLS calls.

#ifndef NECESSARY_CRYPTO_H
#define NECESSARY_CRYPTO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NECESSARY_P256_LONGEST_SIGNATURE = 72, NECESSARY_RSA_LONGEST_SIGNATURE = 1024 };

typedef enum __attribute__((enum_extensibility(closed))) {
    NecessaryVerdictNo,
    NecessaryVerdictYes,
    /// OpenSSL could not answer.
    NecessaryVerdictFailed,
} NecessaryVerdict;

// These return false if OpenSSL failed. `out32` receives 32 bytes.

bool necessary_random(void *out32);
bool necessary_sha256(const void *data, size_t length, void *out32);
bool necessary_hmac_sha256(const void *key32, const void *data, size_t length, void *out32);
/// RFC 5869, with no salt.
bool necessary_hkdf_sha256(const void *key32, const void *info, size_t info_length, void *out32);
bool necessary_scrypt(const void *secret, size_t secret_length, const void *salt, size_t salt_length, uint64_t n,
                      uint32_t r, uint32_t p, uint64_t most_memory, void *out32);

/// RFC 3394 with its default check value, for a key of 32 bytes.
bool necessary_aes256_wrap(const void *key32, const void *wrapped_key32, void *out40);
NecessaryVerdict necessary_aes256_unwrap(const void *key32, const void *wrapped40, void *out32);
/// `out` receives `length` bytes.
bool necessary_aes256_gcm_seal(const void *key32, const void *iv12, const void *context, size_t context_length,
                               const void *text, size_t length, void *out, void *tag16);
/// `out` receives `length` bytes, which mean nothing unless the answer is yes.
NecessaryVerdict necessary_aes256_gcm_open(const void *key32, const void *iv12, const void *context,
                                           size_t context_length, const void *sealed, size_t length,
                                           const void *tag16, void *out);

/// Compares 32 bytes in constant time.
bool necessary_equal(const void *left32, const void *right32);

NecessaryVerdict necessary_p256_is_on_curve(const void *x32, const void *y32);
/// Whether `signature` is strict DER and holds for the digest. A point that is not on the curve is a failure.
NecessaryVerdict necessary_p256_verify(const void *x32, const void *y32, const void *digest32,
                                       const uint8_t *signature, size_t signature_length);

bool necessary_p256_generate(void *scalar32, void *x32, void *y32);
/// Writes a DER signature and returns its length, or 0 if OpenSSL failed.
size_t necessary_p256_sign(const void *scalar32, const void *digest32,
                           uint8_t signature[NECESSARY_P256_LONGEST_SIGNATURE]);

/// Reads an unencrypted P-256 private key in PEM.
bool necessary_p256_read_pem(const void *pem, size_t length, void *scalar32, void *x32, void *y32);

/// RSASSA-PKCS1-v1_5 with SHA-256, by an unencrypted RSA key in PEM. Returns the signature's length, or 0 for any
/// other key and if OpenSSL failed.
size_t necessary_rsa_sign(const void *pem, size_t pem_length, const void *message, size_t length,
                          uint8_t signature[NECESSARY_RSA_LONGEST_SIGNATURE]);

typedef enum __attribute__((enum_extensibility(closed))) {
    NecessaryPartPublicKey,
    NecessaryPartSerial,
    NecessaryPartExtensionName,
    NecessaryPartExtensionValue,
    NecessaryPartContent,
    NecessaryPartSigner,
    NecessaryPartCertificate,
} NecessaryPart;

/// Gets each part of what is read. The bytes last only for the call.
typedef void (*NecessarySink)(void *context, NecessaryPart part, const uint8_t *bytes, size_t length);

typedef struct {
    bool has_dates;
    int64_t not_before;
    int64_t not_after;
    bool is_authority;
} NecessaryCertificateFacts;

// These return false for input that they cannot read or whose signature does not hold.
bool necessary_certificate_read(const uint8_t *der, size_t length, NecessaryCertificateFacts *facts, NecessarySink sink,
                                void *context);
bool necessary_certificate_is_signed_by(const uint8_t *der, size_t length, const uint8_t *key_info, size_t key_length);
/// Checks the signature of CMS SignedData with one signer, and not who that is.
bool necessary_cms_open(const uint8_t *ber, size_t length, NecessarySink sink, void *context);

#endif
