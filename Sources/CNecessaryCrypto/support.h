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

/// Every exported function that calls OpenSSL returns through this.
static inline int leaving(int result) {
    ERR_clear_error();
    return result;
}

#endif
