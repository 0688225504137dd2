#ifndef NECESSARY_SUPPORT_H
#define NECESSARY_SUPPORT_H

#if !__has_include(<openssl/opensslv.h>)
#error "OpenSSL's headers are missing: install libssl-dev (Debian), openssl-devel (Fedora) or openssl@3 (Homebrew)."
#endif

#include <openssl/opensslv.h>

#if !defined(OPENSSL_VERSION_MAJOR) || OPENSSL_VERSION_MAJOR < 3
#error "OpenSSL 3.0 or later is needed."
#endif

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>

#include "necessary_crypto.h"

/// What one thread uses again and again, because making it costs several times as much as using it. Each part is
/// made at its first use, and all are freed when the thread ends.
typedef struct {
    EVP_MD_CTX *digest;
    EVP_MAC_CTX *mac;
    EVP_PKEY *key;
    /// For `key`.
    EVP_PKEY_CTX *verifier;
} NecessaryScratch;

/// NULL if there is no memory. It may not be kept beyond the call, since a task moves between threads.
NecessaryScratch *necessary_scratch(void);

/// Reads an unencrypted private key in PEM, which the caller frees. NULL if it is none.
EVP_PKEY *necessary_private_key(const void *pem, size_t length);

/// OpenSSL gives one result for bad input and for its own failure. Only the first is the phone's fault.
static inline NecessaryVerdict refusal(void) {
    for (unsigned long error; (error = ERR_get_error()) != 0;) {
        if (ERR_GET_REASON(error) == ERR_R_MALLOC_FAILURE) {
            return NecessaryVerdictFailed;
        }
    }
    return NecessaryVerdictNo;
}

/// Every exported function that calls OpenSSL returns through this.
static inline int leaving(int result) {
    if (ERR_peek_error() != 0) {
        ERR_clear_error();
    }
    return result;
}

#endif
