// One import is enough for a host.
@_exported import NecessaryServer
