import NecessaryCLI

// The command's code is in a library, so that the fuzzer can link it.
await NecessaryTool.main()
