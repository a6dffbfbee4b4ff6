#!/usr/bin/env bash
# Gets Wine, and conda-forge's Windows build of Node, and prints the path of that node.exe.
set -euo pipefail
cd "$(dirname "$0")/../.."

./tests/install-packages.sh wine wine64 >&2
folder=$PWD/node_modules/.cache/windows-node
if [[ ! -f $folder/node.exe ]]; then
  rm -rf "$folder"
  micromamba create -y -q -p "$folder" --platform win-64 --no-deps --override-channels -c conda-forge nodejs=20.20.0 >&2
fi
echo "$folder/node.exe"
