#!/usr/bin/env python3
"""Writes src/runtime/sky/star_catalog.inc from the Bright Star Catalogue in Debian's marble-qt-data.

apt-get download marble-qt-data && dpkg -x marble-qt-data_*.deb marble
tools/make_star_catalog.py marble/usr/share/marble/data/stars/stars.dat
"""

import argparse
import math
import struct
from pathlib import Path

OUTPUT_PATH = Path(__file__).resolve().parent.parent / "src/runtime/sky/star_catalog.inc"
FILE_HEADER = b"star\0\0\0\4"
# HR number, right ascension and declination in radians, V magnitude, color class.
RECORD = struct.Struct(">idddi")
# The file reduces B-V to seven classes. These are typical values within each, in tenths.
COLOR_INDEX_BY_CLASS = (-2, 0, 2, 8, 13, 16, 23)
STARS_PER_LINE = 4
COMMENT = """\
// The stars brighter than magnitude 6 of Hoffleit and Warren, "The Bright Star Catalogue", 5th
// revised edition (1991). Written by tools/make_star_catalog.py; see CatalogStar for the units.
"""


def read_stars(path: Path) -> list[tuple[int, int, int, int]]:
    """Returns the members of a CatalogStar for each record, brightest first."""
    data = path.read_bytes()
    if not data.startswith(FILE_HEADER) or (len(data) - len(FILE_HEADER)) % RECORD.size:
        raise SystemExit(f"{path}: not a stars.dat of version 4")
    units_per_radian = 65536 / math.tau
    stars = [
        (
            round(right_ascension * units_per_radian) % 65536,
            round(declination * units_per_radian),
            round(magnitude * 100),
            COLOR_INDEX_BY_CLASS[color_class],
        )
        for _, right_ascension, declination, magnitude, color_class in RECORD.iter_unpack(data[len(FILE_HEADER) :])
    ]
    return sorted(stars, key=lambda star: star[2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stars_dat", type=Path)
    entries = ["{" + ",".join(map(str, star)) + "}," for star in read_stars(parser.parse_args().stars_dat)]
    lines = [
        "".join(entries[start : start + STARS_PER_LINE]) + "\n" for start in range(0, len(entries), STARS_PER_LINE)
    ]
    OUTPUT_PATH.write_text(COMMENT + "".join(lines), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
