#!/bin/sh
# Makes each PNG here from its drawing in svg/. Run it after changing one.
# It needs rsvg-convert and optipng (Debian: librsvg2-bin, optipng).
set -eu
cd "$(dirname "$0")"
for drawing in svg/*.svg; do
    picture="$(basename "$drawing" .svg).png"
    rsvg-convert "$drawing" --output "$picture"
    optipng -quiet -o1 -strip all "$picture"
done
