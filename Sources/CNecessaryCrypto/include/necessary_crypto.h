// The only way from Swift to OpenSSL. Every function is safe on any thread, and leaves that thread's OpenSSL error
// queue empty, so that it cannot disturb the host's own TLS calls.

#ifndef NECESSARY_CRYPTO_H
#define NECESSARY_CRYPTO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NECESSARY_P256_LONGEST_SIGNATURE = 72 };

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

#endif
