"""What the fuzzer checks, kept apart from atheris so that the tests can check it too."""

import io
from importlib import import_module

from PIL import Image

from mstool import InputError
from mstool.formats.registry import FORMATS, READABLE, encode
from tests.formats import dialects
from tests.formats.support import FIXTURES, entries, read

for name in READABLE:  # now, while the fuzzer is watching imports
    import_module(f"mstool.formats.{FORMATS[name].module or name}")

OPTIONS = [
    *[{}] * 4,
    *({"format": name} for name in READABLE if FORMATS[name].module != "binary_replay"),  # a process each
    {"symbols": "hidden=space,mine=9"},
    {"symbols": "zero=space,flag=|,safe=o"},
    {"mines_left": 2, "start": (0, 1)},
]


def check(data, options):
    found, notes = entries(data, **options)
    for _, item in found:
        if isinstance(item, InputError):
            notes.append(str(item))
        else:
            for format in "json", "text":
                assert read(encode(item, format, notes.append)) == item
    assert not any(symbol < " " or "\x7f" <= symbol <= "\x9f" for symbol in "".join(notes).replace("\n", ""))


def seeds():
    files = [path.read_bytes() for path in sorted(FIXTURES.glob("*/*.*")) if path.stat().st_size < 600]
    styled = ["\n".join(style(["..1#", "112#", "#F##"])) for style in dialects.STYLES.values()]
    others = [
        '[{"grid":["1?"],"id":18446744073709551617,"best":[1]},\n{\n"layout":["*."],"seed":"a","start":[0,1]}]',
        'id: "a"\nmeta: {"a":[1.5]}\nstart: 0,1\nsteps:\n  pair: a\nlayout:\n*.\ngrid:\n?1\n\ngrid:\n?',
        "array([[0,1,-1],[0,1,1]])",
        "Width: 2\nHeight: 2\nBoard:\n0*\n00\nEvents:\n0 lr (0 0)\n1 rc (16 0)\n1 mr (0 0)\nwon",
        "See ?board=4x3x2&analysis=aeadaaacd2mbW, or Game ID: 4x3:0,0,m383",
        "SAVEFILE:1:S\nGAME    :5:Mines\nCPARAMS :5:4x3n2\nDESC    :8:0,0,m383",
        '{"board":[[0,1,null],[0,1,-1]],"num_mines":1}',
        "// vec![\n//  vec![0, 1, 10],\n//  vec![0, 1, 11],\n// ]",
        "04 03 00 02 03 00 00 02",
        "pzprv3\nmines\n1\n2\n1 . \n# . \n",
        "mines left: 1\n3 2\n1 F\n. .\n. .",
    ]
    return files + [text.encode() for text in styled + others] + [others[0].encode("utf-16"), *_pictures()]


def _pictures():
    for format in "PNG", "JPEG", "WEBP", "BMP":
        Image.new("L" if format == "JPEG" else "RGB", (8, 8)).save(file := io.BytesIO(), format)
        yield file.getvalue()
