// Swift cannot call variadic C functions, so those that the server needs are wrapped here.

#include <microhttpd.h>

typedef void *(*TargetCallback)(void *server, const char *target, struct MHD_Connection *connection);

static inline struct MHD_Daemon *start_daemon(MHD_socket listener, unsigned threads, unsigned connections,
                                              size_t header_bytes, unsigned idle_seconds, void *server,
                                              TargetCallback begin, MHD_AccessHandlerCallback handle,
                                              MHD_RequestCompletedCallback end,
                                              MHD_NotifyConnectionCallback open_or_close) {
    return MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, handle, server,
                            MHD_OPTION_LISTEN_SOCKET, listener,
                            MHD_OPTION_THREAD_POOL_SIZE, threads,
                            MHD_OPTION_CONNECTION_LIMIT, connections,
                            MHD_OPTION_CONNECTION_MEMORY_LIMIT, header_bytes,
                            MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
                            MHD_OPTION_URI_LOG_CALLBACK, begin, server,
                            MHD_OPTION_NOTIFY_COMPLETED, end, server,
                            MHD_OPTION_NOTIFY_CONNECTION, open_or_close, server,
                            MHD_OPTION_END);
}

static inline const struct sockaddr *peer_address(struct MHD_Connection *connection) {
    const union MHD_ConnectionInfo *info = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    return info != NULL ? info->client_addr : NULL;
}

static inline MHD_socket socket_of(struct MHD_Connection *connection) {
    const union MHD_ConnectionInfo *info = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    return info != NULL ? info->connect_fd : MHD_INVALID_SOCKET;
}

static inline uint16_t bound_port(struct MHD_Daemon *daemon) {
    const union MHD_DaemonInfo *info = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT);
    return info != NULL ? info->port : 0;
}

// The names under which Swift imports these constants differ between versions of the library.
static inline enum MHD_Result mhd_yes(void) { return MHD_YES; }
static inline enum MHD_Result mhd_no(void) { return MHD_NO; }
static inline enum MHD_ConnectionNotificationCode mhd_opened(void) { return MHD_CONNECTION_NOTIFY_STARTED; }
static inline enum MHD_ValueKind mhd_header_kind(void) { return MHD_HEADER_KIND; }
static inline enum MHD_ResponseMemoryMode mhd_must_copy(void) { return MHD_RESPMEM_MUST_COPY; }
