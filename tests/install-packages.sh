#!/usr/bin/env bash
# Installs whichever of these Debian packages are missing, with Chromium and the fonts that tests draw with.
set -euo pipefail

missing=()
for package in chromium-headless-shell fonts-liberation fonts-dejavu-core fonts-noto-core fonts-noto-cjk "$@"; do
  [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
