#!/usr/bin/env bash
# Runs every test: those in Rust, and then those in Python, in an environment under target/.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo test --locked

[ -x target/venv/bin/pip ] || python3 -m venv target/venv
export VIRTUAL_ENV=$PWD/target/venv
export PATH=$VIRTUAL_ENV/bin:$PATH
unset CONDA_PREFIX
pip install --quiet --disable-pip-version-check --requirement crates/python/tests/requirements.txt
maturin develop --quiet --profile dev

# The package's answers are compared with those of the command, which `cargo test` has built.
PATH=${CARGO_TARGET_DIR:-$PWD/target}/debug:$PATH pytest --quiet
