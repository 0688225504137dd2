// One import is enough for an app.
@_exported import NecessaryCore
@_exported import NecessaryReport
