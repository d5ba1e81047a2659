#!/usr/bin/env bash
# Installs the Windows wheel under Wine, and runs a study, the command's tests and the server.
source "$(dirname "$0")/steps.sh"
need micromamba wine
wheel=$(built win_amd64.whl)

exec > >(cat) 2>&1 # under Wine, Python cannot start with a file as its output

# Wine's folder links to the whole disk, so it stays out of the repository, where linters would roam.
WINEPREFIX=$(mktemp -d)
# NumPy needs Microsoft's C library, which comes with this Python, in place of Wine's.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml="
trap 'wineserver --kill || true; rm -rf "$WINEPREFIX"' EXIT
winecfg -v win10

# From 3.12 on, Python asks Windows about itself in a way that Wine 8 lacks.
fetch "$work/python" win-64 python=3.11
rm -r "$work/python/lib" # a Linux layout for pip, which Wine would confuse with Lib
wine "$work/python/python.exe" -m venv "$work/env"
python=(wine "$work/env/Scripts/python.exe")
"${python[@]}" -m pip install --quiet -c constraints.txt "${wheel}[dds]" pytest httpx

wine "$work/env/Scripts/trickwise.exe" --version | grep "engines: native, dds"
agrees Windows "${python[@]}" -m wheels.checks.figures

# The server must take no notice of what another program has left in the registry.
for suffix in css html js svg; do
  wine reg add "HKCR\\.$suffix" /v "Content Type" /d text/plain /f >/dev/null
done
"${python[@]}" -m pytest -q -p no:cacheprovider tests/cli
