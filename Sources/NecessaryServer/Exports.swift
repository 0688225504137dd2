// One import is enough for a host.
@_exported import NecessaryAttestation
@_exported import NecessaryHandoff
@_exported import NecessaryProtocol
@_exported import NecessaryRisk
