// One import is enough for a host.
@_exported import NecessaryCore
@_exported import NecessaryCrypto
@_exported import NecessaryReport
@_exported import NecessaryStore
