#include "support.h"

#include <limits.h>
#include <string.h>

enum { DECRYPTING = 0, ENCRYPTING = 1, TAG_LENGTH = 16 };

/// NULL if OpenSSL failed.
static EVP_CIPHER_CTX *begin(const EVP_CIPHER *cipher, const void *key32, const void *iv, int direction) {
    EVP_CIPHER_CTX *state = EVP_CIPHER_CTX_new();
    if (state != NULL && EVP_CipherInit_ex2(state, cipher, key32, iv, direction, NULL) != 1) {
        EVP_CIPHER_CTX_free(state);
        return NULL;
    }
    return state;
}

/// With no `out`, the input is only authenticated. Returns how many bytes were written, or -1.
static int feed(EVP_CIPHER_CTX *state, const void *in, size_t length, void *out) {
    int written = 0;
    return state != NULL && length <= INT_MAX && EVP_CipherUpdate(state, out, &written, in, (int)length) == 1 ? written
                                                                                                              : -1;
}

/// GCM holds nothing back, so its last step writes nothing.
static bool finish(EVP_CIPHER_CTX *state) {
    uint8_t unused[EVP_MAX_BLOCK_LENGTH];
    int written = 0;
    return EVP_CipherFinal_ex(state, unused, &written) == 1;
}

bool necessary_aes256_wrap(const void *key32, const void *wrapped_key32, void *out40) {
    EVP_CIPHER_CTX *state = begin(EVP_aes_256_wrap(), key32, NULL, ENCRYPTING);
    bool ok = feed(state, wrapped_key32, 32, out40) == 40;
    EVP_CIPHER_CTX_free(state);
    return leaving(ok);
}

NecessaryVerdict necessary_aes256_unwrap(const void *key32, const void *wrapped40, void *out32) {
    EVP_CIPHER_CTX *state = begin(EVP_aes_256_wrap(), key32, NULL, DECRYPTING);
    if (state == NULL) {
        return leaving(NecessaryVerdictFailed);
    }
    // OpenSSL may use room for its input and one more block.
    uint8_t room[48] = {0};
    NecessaryVerdict verdict = feed(state, wrapped40, 40, room) == 32 ? NecessaryVerdictYes : refusal();
    memcpy(out32, room, 32);
    OPENSSL_cleanse(room, sizeof room);
    EVP_CIPHER_CTX_free(state);
    return leaving(verdict);
}

bool necessary_aes256_gcm_seal(const void *key32, const void *iv12, const void *context, size_t context_length,
                               const void *text, size_t length, void *out, void *tag16) {
    EVP_CIPHER_CTX *state = begin(EVP_aes_256_gcm(), key32, iv12, ENCRYPTING);
    bool ok = feed(state, context, context_length, NULL) >= 0 && feed(state, text, length, out) >= 0 && finish(state) &&
              EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_GET_TAG, TAG_LENGTH, tag16) == 1;
    EVP_CIPHER_CTX_free(state);
    return leaving(ok);
}

NecessaryVerdict necessary_aes256_gcm_open(const void *key32, const void *iv12, const void *context,
                                           size_t context_length, const void *sealed, size_t length,
                                           const void *tag16, void *out) {
    EVP_CIPHER_CTX *state = begin(EVP_aes_256_gcm(), key32, iv12, DECRYPTING);
    bool ran = feed(state, context, context_length, NULL) >= 0 && feed(state, sealed, length, out) >= 0 &&
               EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_SET_TAG, TAG_LENGTH, (void *)tag16) == 1;
    NecessaryVerdict verdict = !ran ? NecessaryVerdictFailed : finish(state) ? NecessaryVerdictYes : refusal();
    EVP_CIPHER_CTX_free(state);
    return leaving(verdict);
}
