#include "support.h"

#include <openssl/bn.h>
#include <openssl/ec.h>
#include <string.h>

static EVP_PKEY *key_from(OSSL_PARAM *parameters, int selection) {
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);
    if (context != NULL && EVP_PKEY_fromdata_init(context) == 1 &&
        EVP_PKEY_fromdata(context, &key, selection, parameters) != 1) {
        EVP_PKEY_free(key);
        key = NULL;
    }
    EVP_PKEY_CTX_free(context);
    return key;
}

static OSSL_PARAM curve_name(void) { return OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0); }

// Importing a point checks that it is on the curve, which is enough since P-256 has cofactor 1. The encoding is built
// here because OpenSSL would also take the point at infinity.
static NecessaryVerdict import_point(const void *x32, const void *y32, NecessaryScratch *scratch) {
    uint8_t point[65] = {0x04};
    memcpy(point + 1, x32, 32);
    memcpy(point + 33, y32, 32);
    if (scratch != NULL && scratch->key == NULL) {
        OSSL_PARAM parameters[] = {curve_name(), OSSL_PARAM_END};
        scratch->key = key_from(parameters, EVP_PKEY_KEY_PARAMETERS);
    }
    if (scratch == NULL || scratch->key == NULL) {
        return NecessaryVerdictFailed;
    }
    if (EVP_PKEY_set1_encoded_public_key(scratch->key, point, sizeof point) == 1) {
        return NecessaryVerdictYes;
    }
    // After a failure the key may still hold the point before, so it is never used again.
    EVP_PKEY_CTX_free(scratch->verifier);
    EVP_PKEY_free(scratch->key);
    scratch->verifier = NULL;
    scratch->key = NULL;
    return refusal();
}

NecessaryVerdict necessary_p256_is_on_curve(const void *x32, const void *y32) {
    return leaving(import_point(x32, y32, necessary_scratch()));
}

NecessaryVerdict necessary_p256_verify(const void *x32, const void *y32, const void *digest32,
                                       const uint8_t *signature, size_t signature_length) {
    if (signature_length == 0 || signature_length > NECESSARY_P256_LONGEST_SIGNATURE) {
        return NecessaryVerdictNo;
    }
    NecessaryScratch *scratch = necessary_scratch();
    if (import_point(x32, y32, scratch) != NecessaryVerdictYes) {
        return leaving(NecessaryVerdictFailed);
    }
    if (scratch->verifier == NULL) {
        scratch->verifier = EVP_PKEY_CTX_new_from_pkey(NULL, scratch->key, NULL);
    }
    // The verifier is started afresh each time, so that it reads the key as it now is.
    if (scratch->verifier == NULL || EVP_PKEY_verify_init(scratch->verifier) != 1) {
        return leaving(NecessaryVerdictFailed);
    }
    // Malformed DER gives -1, which is true in C.
    bool holds = EVP_PKEY_verify(scratch->verifier, signature, signature_length, digest32, 32) == 1;
    return leaving(holds ? NecessaryVerdictYes : refusal());
}

static bool export_number(const EVP_PKEY *key, const char *name, void *out32) {
    BIGNUM *number = NULL;
    bool ok = EVP_PKEY_get_bn_param(key, name, &number) == 1 && BN_bn2binpad(number, out32, 32) == 32;
    BN_clear_free(number);
    return ok;
}

/// Frees the key.
static bool export_key(EVP_PKEY *key, void *scalar32, void *x32, void *y32) {
    char group[32] = "";
    bool ok = key != NULL && EVP_PKEY_get_group_name(key, group, sizeof group, NULL) == 1 &&
              strcmp(group, "prime256v1") == 0 && export_number(key, OSSL_PKEY_PARAM_PRIV_KEY, scalar32) &&
              export_number(key, OSSL_PKEY_PARAM_EC_PUB_X, x32) && export_number(key, OSSL_PKEY_PARAM_EC_PUB_Y, y32);
    EVP_PKEY_free(key);
    return ok;
}

bool necessary_p256_generate(void *scalar32, void *x32, void *y32) {
    return leaving(export_key(EVP_EC_gen("P-256"), scalar32, x32, y32));
}

bool necessary_p256_read_pem(const void *pem, size_t length, void *scalar32, void *x32, void *y32) {
    return leaving(export_key(necessary_private_key(pem, length), scalar32, x32, y32));
}

static EVP_PKEY *import_scalar(const void *scalar32) {
    // Parameters carry numbers in the machine's byte order.
    uint8_t native[32];
    OSSL_PARAM parameters[] = {
        curve_name(),
        OSSL_PARAM_construct_BN(OSSL_PKEY_PARAM_PRIV_KEY, native, sizeof native),
        OSSL_PARAM_END,
    };
    BIGNUM *scalar = BN_bin2bn(scalar32, 32, NULL);
    bool converted = scalar != NULL && BN_bn2nativepad(scalar, native, sizeof native) == sizeof native;
    EVP_PKEY *key = converted ? key_from(parameters, EVP_PKEY_KEYPAIR) : NULL;
    BN_clear_free(scalar);
    OPENSSL_cleanse(native, sizeof native);
    return key;
}

size_t necessary_p256_sign(const void *scalar32, const void *digest32,
                           uint8_t signature[NECESSARY_P256_LONGEST_SIGNATURE]) {
    size_t length = NECESSARY_P256_LONGEST_SIGNATURE;
    EVP_PKEY *key = import_scalar(scalar32);
    EVP_PKEY_CTX *context = key != NULL ? EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL) : NULL;
    bool ok = context != NULL && EVP_PKEY_sign_init(context) == 1 &&
              EVP_PKEY_sign(context, signature, &length, digest32, 32) == 1;
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
    return leaving(ok) ? length : 0;
}
