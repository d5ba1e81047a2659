#!/usr/bin/env bash
# Runs the wheel for Linux on Arm under qemu.
source "$(dirname "$0")/steps.sh"
need micromamba qemu-aarch64
wheel=$(built manylinux_*_aarch64.whl)

fetch "$work/python" linux-aarch64 python=3.12 sysroot_linux-aarch64
python=(qemu-aarch64 -L "$work/python/aarch64-conda-linux-gnu/sysroot" "$work/python/bin/python")
"${python[@]}" -m pip install --quiet --no-compile --only-binary :all: -c constraints.txt "${wheel}[dds]"

"${python[@]}" -m trickwise --version | grep "engines: native, dds"
# An emulated program cannot start another, so the workers are threads.
agrees "Linux on Arm" "${python[@]}" -m wheels.checks.figures --threads
