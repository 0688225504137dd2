// One import is enough for a host's tests.
@_exported import NecessaryAttestation
@_exported import NecessaryProtocol
@_exported import NecessaryServer
