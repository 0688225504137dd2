#!/bin/sh
# Says what is about to be installed. With INSTALL=no it fails instead, and names what is missing.
#
# Usage: may_install.sh WHERE PACKAGE...
set -eu

where=$1
shift
case "${INSTALL:-yes}" in
yes)
    echo "About to install $where: $*" >&2
    echo "To have nothing installed, run make with INSTALL=no." >&2
    ;;
no)
    echo "INSTALL=no, and these are missing ($where): $*" >&2
    exit 1
    ;;
*)
    echo "INSTALL must be yes or no." >&2
    exit 1
    ;;
esac
