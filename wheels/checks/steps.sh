# shellcheck shell=bash
# The steps that the checks share. Each check works in an emptied folder of its own, $work.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/checks/$(basename "$0" .sh)
rm -rf "$work" && mkdir -p "$work"
unset PYTHONPATH

need() {
  for program; do
    command -v "$program" >/dev/null || { echo "This check needs $program." >&2 && exit 1; }
  done
}

# built ENDING: the one file in dist/ whose name ends so.
built() {
  compgen -G "dist/trickwise-*$1" || { echo "dist/ has no *$1. Run: make wheels" >&2 && exit 1; }
}

# fetch FOLDER PLATFORM PACKAGE...: conda-forge's builds, for any system.
fetch() {
  micromamba create --yes --quiet --prefix "$1" --platform "$2" -c conda-forge "${@:3}"
}

# agrees NAME COMMAND...: it prints the same figures as the build in .venv.
agrees() {
  [ -f "$work/expected.txt" ] || .venv/bin/python -m wheels.checks.figures >"$work/expected.txt"
  "${@:2}" | cat >"$work/found.txt"
  diff --strip-trailing-cr "$work/expected.txt" "$work/found.txt"
  echo "$1 gives the same tricks, odds and study as the build in .venv."
}
