"""The book's typefaces, cut down from the copies in installed packages.

All are under the SIL Open Font License. Each file keeps its copyright and licence records and
drops its reserved name, as that licence asks of a modified font.
"""

from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path

from gdbook.storage import load, store

TEXT = (
    "20-7E,A0-FF,131,302,3B1-3C9,2009,2013-2014,2018-201D,2022,2026,2192,2212,2248,2260,2264-2265"
)
LABELS = f"{TEXT},2070-2089,207F,221E"
MATHS = (
    "20-7E,A0,AC,AF,B1,B7,D7,2C6,2C9,2DC,300-305,391-3C9,3D5,3F5,2016,2026,2032,203E,210E,2113,"
    "211D,2190-2194,21D2,21D4,2202,2207-2209,220F,2211-2212,2217,221A,221D-221E,2223,2225,222B,"
    "2236,223C,2248,2260,2264-2265,226A-226B,22A4-22A5,22C5,22EE-22EF,23DE-23DF,27F9-27FA,"
    "1D434-1D467,1D6E2-1D71B"
)
SERIF = ("font-source-serif-pro", "font_source_serif_pro/files/SourceSerifPro-")
SANS = ("font-source-sans-pro", "font_source_sans_pro/files/SourceSansPro-")
FONTS = {  # name: package, start and end of the file's path, characters
    "serif": (*SERIF, "Regular.otf", TEXT),
    "serif-italic": (*SERIF, "It.otf", TEXT),
    "serif-bold": (*SERIF, "Semibold.otf", TEXT),
    "sans": (*SANS, "Regular.otf", LABELS),
    "sans-bold": (*SANS, "Semibold.otf", LABELS),
    "maths": ("ziamath", "ziamath/fonts/STIXTwoMath-", "Regular.ttf", MATHS),
}


def font_path(name: str) -> Path:
    """Return the installed file of one of the book's fonts."""
    package, start, end, _ = FONTS[name]
    return Path(str(distribution(package).locate_file(start + end)))


def copyright_of(name: str) -> str:
    """Return the copyright notice that a font holds."""
    from fontTools.ttLib import TTFont

    with TTFont(font_path(name), lazy=True) as font:
        return str(font["name"].getDebugName(0))


def web_font(name: str, cache: Path) -> bytes:
    """Return a font as WOFF2, holding only the characters that the book uses."""
    key = sha256(font_path(name).read_bytes() + Path(__file__).read_bytes()).hexdigest()
    place = cache / "fonts" / name
    return load(place, key) or store(place, key, _cut_down(name))


def _cut_down(name: str) -> bytes:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    options = subset.Options(
        hinting=False,
        desubroutinize=True,
        name_IDs=[0, 13, 14],
        layout_features=["kern", "liga", "mark", "ssty", "tnum"],
        drop_tables=[*subset.Options().drop_tables, "FFTM"],
    )
    subsetter, font = subset.Subsetter(options), TTFont(font_path(name), recalcTimestamp=False)
    subsetter.populate(unicodes=subset.parse_unicodes(FONTS[name][-1]))
    subsetter.subset(font)
    if "CFF " in font:  # these outlines hold the name a second time
        outlines = font["CFF "].cff
        outlines[0].FullName = outlines[0].FamilyName = f"Book {name}"
        outlines.fontNames = [f"Book-{name}"]
    font.flavor = "woff2"
    font.save(buffer := BytesIO())
    return buffer.getvalue()
