# shellcheck shell=bash
# Locates the cache of downloads and built dependencies. The cache is outside the checkout, so that
# all checkouts share it.

cache=$(realpath -m "${TICKWIRE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tickwire}")

# The exit code of a failed download: EX_TEMPFAIL in sysexits.h.
# shellcheck disable=SC2034
download_failed=75

# lock_cache NAME
# Waits until no other script holds the lock NAME, and then holds it until this script exits.
lock_cache() {
  mkdir -p "$cache"
  exec 9>"$cache/$1.lock"
  flock 9
}
