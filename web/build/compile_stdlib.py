"""Runs in Pyodide at build time. Gives its standard library, with the modules that the site loads already compiled."""

import sys

# What Pyodide loads by itself, and these, which the package needs. One that is missing here is only slower to load.
NEEDED = "__future__ base64 concurrent.futures dataclasses datetime encodings.cp437 hashlib html json queue random"
for name in NEEDED.split():
    __import__(name)
LOADED = {getattr(module, "__file__", None) for module in sys.modules.values()}


def compiled_stdlib() -> bytes:
    import io
    import marshal
    from importlib.util import MAGIC_NUMBER
    from zipfile import ZipFile

    [path] = (entry for entry in sys.path if entry.endswith(".zip"))
    result = io.BytesIO()
    with ZipFile(path) as sources, ZipFile(result, "w") as compiled:
        for member in sources.infolist():
            content, file = sources.read(member), f"{path}/{member.filename}"
            if file in LOADED:
                # With no source beside it, the rest of a header is never looked at.
                content = MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(content, file, "exec", dont_inherit=True))
                member.filename += "c"
            compiled.writestr(member, content, compresslevel=9)
    return result.getvalue()
