#include "meter.h"

#include <malloc.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

enum { KEYS = 256 };

static struct {
    EVP_PKEY_CTX *context;
    unsigned char digest[32];
    unsigned char signature[72];
    size_t length;
} keys[KEYS];

bool meter_prepare(void) {
    for (size_t i = 0; i < KEYS; i++) {
        EVP_PKEY *key = EVP_EC_gen("P-256");
        EVP_PKEY_CTX *context = keys[i].context = key != NULL ? EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL) : NULL;
        EVP_PKEY_free(key);
        keys[i].length = sizeof keys[i].signature;
        if (context == NULL || RAND_bytes(keys[i].digest, 32) != 1 || EVP_PKEY_sign_init(context) != 1 ||
            EVP_PKEY_sign(context, keys[i].signature, &keys[i].length, keys[i].digest, 32) != 1 ||
            EVP_PKEY_verify_init(context) != 1) {
            return false;
        }
    }
    return true;
}

bool meter_verify(size_t count) {
    for (size_t n = 0; n < count; n++) {
        size_t i = n % KEYS;
        if (EVP_PKEY_verify(keys[i].context, keys[i].signature, keys[i].length, keys[i].digest, 32) != 1) {
            return false;
        }
    }
    return true;
}

size_t meter_allocated_bytes(void) {
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}
