#include "support.h"

#include <limits.h>
#include <openssl/pem.h>

EVP_PKEY *necessary_private_key(const void *pem, size_t length) {
    BIO *text = length <= INT_MAX ? BIO_new_mem_buf(pem, (int)length) : NULL;
    // The empty passphrase keeps OpenSSL from asking for one at the terminal.
    EVP_PKEY *key = text != NULL ? PEM_read_bio_PrivateKey(text, NULL, NULL, "") : NULL;
    BIO_free(text);
    return key;
}

size_t necessary_rsa_sign(const void *pem, size_t pem_length, const void *message, size_t length,
                          uint8_t signature[NECESSARY_RSA_LONGEST_SIGNATURE]) {
    size_t written = NECESSARY_RSA_LONGEST_SIGNATURE;
    EVP_PKEY *key = necessary_private_key(pem, pem_length);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool ok = key != NULL && context != NULL && EVP_PKEY_is_a(key, "RSA") == 1 &&
              EVP_DigestSignInit_ex(context, NULL, "SHA256", NULL, NULL, key, NULL) == 1 &&
              EVP_DigestSign(context, signature, &written, message, length) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    return leaving(ok) ? written : 0;
}
