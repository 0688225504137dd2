#include "support.h"

#include <openssl/kdf.h>
#include <openssl/rand.h>

// Fetching an algorithm takes a lock and costs as much as hashing a proof, so it is done once.
static CRYPTO_ONCE fetch_once = CRYPTO_ONCE_STATIC_INIT;
static EVP_MD *sha256;
static EVP_MAC *hmac;

static void fetch(void) {
    sha256 = EVP_MD_fetch(NULL, "SHA256", NULL);
    hmac = EVP_MAC_fetch(NULL, "HMAC", NULL);
}

static bool is_fetched(void) {
    return CRYPTO_THREAD_run_once(&fetch_once, fetch) == 1 && sha256 != NULL && hmac != NULL;
}

bool necessary_random(void *out32) { return leaving(RAND_bytes(out32, 32) == 1); }

bool necessary_sha256(const void *data, size_t length, void *out32) {
    NecessaryScratch *scratch = is_fetched() ? necessary_scratch() : NULL;
    if (scratch != NULL && scratch->digest == NULL) {
        scratch->digest = EVP_MD_CTX_new();
    }
    EVP_MD_CTX *context = scratch != NULL ? scratch->digest : NULL;
    return leaving(context != NULL && EVP_DigestInit_ex2(context, sha256, NULL) == 1 &&
                   EVP_DigestUpdate(context, data, length) == 1 && EVP_DigestFinal_ex(context, out32, NULL) == 1);
}

static EVP_MAC_CTX *new_hmac(void) {
    const OSSL_PARAM parameters[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, "SHA256", 0),
        OSSL_PARAM_END,
    };
    EVP_MAC_CTX *context = EVP_MAC_CTX_new(hmac);
    if (context != NULL && EVP_MAC_CTX_set_params(context, parameters) != 1) {
        EVP_MAC_CTX_free(context);
        return NULL;
    }
    return context;
}

bool necessary_hmac_sha256(const void *key32, const void *data, size_t length, void *out32) {
    NecessaryScratch *scratch = is_fetched() ? necessary_scratch() : NULL;
    if (scratch != NULL && scratch->mac == NULL) {
        scratch->mac = new_hmac();
    }
    size_t written = 0;
    EVP_MAC_CTX *context = scratch != NULL ? scratch->mac : NULL;
    bool ok = context != NULL && EVP_MAC_init(context, key32, 32, NULL) == 1 &&
              EVP_MAC_update(context, data, length) == 1 && EVP_MAC_final(context, out32, &written, 32) == 1;
    return leaving(ok && written == 32);
}

bool necessary_hkdf_sha256(const void *key32, const void *info, size_t info_length, void *out32) {
    const OSSL_PARAM parameters[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, "SHA256", 0),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_KEY, (void *)key32, 32),
        OSSL_PARAM_construct_octet_string(OSSL_KDF_PARAM_INFO, (void *)info, info_length),
        OSSL_PARAM_END,
    };
    EVP_KDF *hkdf = EVP_KDF_fetch(NULL, "HKDF", NULL);
    EVP_KDF_CTX *context = hkdf != NULL ? EVP_KDF_CTX_new(hkdf) : NULL;
    bool ok = context != NULL && EVP_KDF_derive(context, out32, 32, parameters) == 1;
    EVP_KDF_CTX_free(context);
    EVP_KDF_free(hkdf);
    return leaving(ok);
}

bool necessary_scrypt(const void *secret, size_t secret_length, const void *salt, size_t salt_length, uint64_t n,
                      uint32_t r, uint32_t p, uint64_t most_memory, void *out32) {
    return leaving(EVP_PBE_scrypt(secret, secret_length, salt, salt_length, n, r, p, most_memory, out32, 32) == 1);
}

bool necessary_equal(const void *left32, const void *right32) { return CRYPTO_memcmp(left32, right32, 32) == 0; }
