# Sourced by scripts that read the built library modules. It sets `modules`, and `search` to the flags that find them.

built=$(swift build --show-bin-path)
mapfile -t modules < <(cd Sources && printf '%s\n' Necessary* | grep -vx NecessaryCLI)
search=(-I "$built/Modules")
for map in "$built/CNecessaryCrypto.build/module.modulemap" Sources/C*/module.modulemap; do
    search+=(-Xcc "-fmodule-map-file=$map")
done
