#include "support.h"

#include <limits.h>
#include <openssl/cms.h>
#include <openssl/x509v3.h>

static X509 *read_whole_certificate(const uint8_t *der, size_t length) {
    const uint8_t *next = der;
    X509 *certificate = length <= INT_MAX ? d2i_X509(NULL, &next, (long)length) : NULL;
    if (certificate != NULL && next != der + length) {
        X509_free(certificate);
        return NULL;
    }
    return certificate;
}

static bool unix_seconds(const ASN1_TIME *time, int64_t *seconds) {
    int days = 0;
    int rest = 0;
    ASN1_TIME *epoch = ASN1_TIME_set(NULL, 0);
    bool ok = epoch != NULL && time != NULL && ASN1_TIME_diff(&days, &rest, epoch, time) == 1;
    ASN1_TIME_free(epoch);
    *seconds = (int64_t)days * 86400 + rest;
    return ok;
}

static void send_string(NecessaryPart part, const ASN1_STRING *string, NecessarySink sink, void *context) {
    sink(context, part, ASN1_STRING_get0_data(string), (size_t)ASN1_STRING_length(string));
}

/// Takes what an `i2d` function allocated.
static bool send_encoding(NecessaryPart part, uint8_t *der, int length, NecessarySink sink, void *context) {
    if (length > 0) {
        sink(context, part, der, (size_t)length);
    }
    OPENSSL_free(der);
    return length > 0;
}

static bool send_certificate(NecessaryPart part, const X509 *certificate, NecessarySink sink, void *context) {
    uint8_t *der = NULL;
    int length = i2d_X509(certificate, &der);
    return send_encoding(part, der, length, sink, context);
}

static bool send_parts(X509 *certificate, NecessarySink sink, void *context) {
    send_string(NecessaryPartSerial, X509_get0_serialNumber(certificate), sink, context);
    for (int index = 0; index < X509_get_ext_count(certificate); index++) {
        // The type is inferred, since the extension is const from OpenSSL 4 on and must not be before.
        __auto_type extension = X509_get_ext(certificate, index);
        char name[128];
        int length = OBJ_obj2txt(name, sizeof name, X509_EXTENSION_get_object(extension), 1);
        if (length <= 0 || length >= (int)sizeof name) {
            return false;
        }
        sink(context, NecessaryPartExtensionName, (const uint8_t *)name, (size_t)length);
        send_string(NecessaryPartExtensionValue, X509_EXTENSION_get_data(extension), sink, context);
    }
    // The key is passed on as it is encoded, since it can be of a kind that this OpenSSL does not know.
    uint8_t *key = NULL;
    int length = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &key);
    return send_encoding(NecessaryPartPublicKey, key, length, sink, context);
}

bool necessary_certificate_read(const uint8_t *der, size_t length, NecessaryCertificateFacts *facts, NecessarySink sink,
                                void *context) {
    X509 *certificate = read_whole_certificate(der, length);
    bool ok = certificate != NULL && send_parts(certificate, sink, context);
    if (ok) {
        facts->has_dates = unix_seconds(X509_get0_notBefore(certificate), &facts->not_before) &&
                           unix_seconds(X509_get0_notAfter(certificate), &facts->not_after);
        facts->is_authority = X509_check_ca(certificate) == 1;
    }
    X509_free(certificate);
    return leaving(ok);
}

bool necessary_certificate_is_signed_by(const uint8_t *der, size_t length, const uint8_t *key_info, size_t key_length) {
    X509 *certificate = read_whole_certificate(der, length);
    const uint8_t *next = key_info;
    EVP_PKEY *key = key_length <= INT_MAX ? d2i_PUBKEY(NULL, &next, (long)key_length) : NULL;
    bool holds = certificate != NULL && key != NULL && next == key_info + key_length &&
                 X509_verify(certificate, key) == 1;
    EVP_PKEY_free(key);
    X509_free(certificate);
    return leaving(holds);
}

bool necessary_cms_open(const uint8_t *ber, size_t length, NecessarySink sink, void *context) {
    const uint8_t *next = ber;
    CMS_ContentInfo *message = length <= INT_MAX ? d2i_CMS_ContentInfo(NULL, &next, (long)length) : NULL;
    BIO *content = BIO_new(BIO_s_mem());
    bool ok = message != NULL && next == ber + length && content != NULL &&
              sk_CMS_SignerInfo_num(CMS_get0_SignerInfos(message)) == 1 &&
              CMS_verify(message, NULL, NULL, NULL, content, CMS_BINARY | CMS_NO_SIGNER_CERT_VERIFY) == 1;

    STACK_OF(X509) *signers = ok ? CMS_get0_signers(message) : NULL;
    STACK_OF(X509) *certificates = ok ? CMS_get1_certs(message) : NULL;
    ok = sk_X509_num(signers) == 1 && send_certificate(NecessaryPartSigner, sk_X509_value(signers, 0), sink, context);
    for (int index = 0; ok && index < sk_X509_num(certificates); index++) {
        ok = send_certificate(NecessaryPartCertificate, sk_X509_value(certificates, index), sink, context);
    }
    if (ok) {
        char *bytes = NULL;
        long count = BIO_get_mem_data(content, &bytes);
        sink(context, NecessaryPartContent, (const uint8_t *)bytes, (size_t)count);
    }

    sk_X509_pop_free(certificates, X509_free);
    sk_X509_free(signers);
    BIO_free(content);
    CMS_ContentInfo_free(message);
    return leaving(ok);
}
