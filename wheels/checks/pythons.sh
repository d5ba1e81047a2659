#!/usr/bin/env bash
# Installs on the Pythons that have no DDS: the wheel on 3.14, and the source on a free-threaded one.
source "$(dirname "$0")/steps.sh"
need micromamba c++
wheel=$(built manylinux_*_x86_64.whl)
archive=$(built .tar.gz)

# try NAME CONDA_PACKAGE FILE
try() {
  local python=$work/$1/bin/python
  fetch "$work/$1" linux-64 "$2" pip
  "$python" -m pip install --quiet --no-compile "$3"
  # An engine that turned the GIL back on would raise a warning.
  agrees "Python $1" "$python" -W error::RuntimeWarning -m wheels.checks.figures
}

CC=false CXX=false try 3.14 "python=3.14.*=*_cp314" "$wheel"
try 3.14t python-freethreading=3.14 "$archive"
