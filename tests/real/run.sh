#!/usr/bin/env bash
# `npm run test:real`: the tests against a real OBS, nginx, ffmpeg, PocketSphinx, Wine, WebKit, and Chromium 87 and 102. Debian 12.
# With --tagsFilter=ci, only the short pass on OBS and Chromium 87.
set -euo pipefail
cd "$(dirname "$0")/../.."
PATH=$PATH:/usr/sbin:/sbin

./tests/install-packages.sh obs-studio obs-plugins xvfb libgl1-mesa-dri iproute2 python3-pyqt5.qtwebengine
if [[ $* != --tagsFilter=ci ]]; then
  ./tests/install-packages.sh nginx-light ffmpeg pocketsphinx pocketsphinx-en-us pocketsphinx-testdata \
    python3-pyqt6.qtwebengine qt6-qpa-plugins \
    webkit2gtk-driver gstreamer1.0-libav gstreamer1.0-plugins-good
  # Without them, the Windows tests report themselves skipped.
  WINDOWS_NODE=${WINDOWS_NODE:-$(./tests/real/get-wine.sh || true)}
  export WINDOWS_NODE
fi

# A network of their own: OBS listens on every interface and looks for updates, and neither may get out.
# 192.0.2.1 (reserved for documentation) is a second local address, to stand for another PC.
exec unshare --map-root-user --net --mount bash -c \
  'ip link set lo up && ip address add 192.0.2.1/32 dev lo && exec npx vitest run --project real "$@"' real "$@"
