#!/bin/sh
# Install those of the named Debian packages that are missing, showing each command first.
# On other systems, name the packages and leave the installing to the user.
set -eu

[ $# -gt 0 ] || exit 0
if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "There is no apt here. Make sure that you have what these Debian packages hold: $*" >&2
    exit 0
fi

missing=
for package in "$@"; do
    state=$(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) || state=
    case " $state" in
    *" installed "*) ;;
    *) missing="$missing $package" ;;
    esac
done
[ -n "$missing" ] || exit 0

sudo=
if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "Packages are missing, and there is no sudo. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    sudo=sudo
fi

run() {
    echo "+ ${sudo:+sudo }$*" >&2
    $sudo env DEBIAN_FRONTEND=noninteractive "$@" >&2
}
run apt-get update
run apt-get install --yes --no-install-recommends $missing
