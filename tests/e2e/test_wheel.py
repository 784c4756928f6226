"""The WebAssembly wheel computes what the native one does."""

import json

SCRIPT = """
import json
from shashki import Engine, Position

analysis = Engine(hash_mb=4, seed=1).analyse(Position().play("c3-d4"), nodes=300_000)
line = [str(move) for move in analysis.lines[0].moves]
crowded = Position("W:WKa1,Kc1,e3,h2:Bb4,d4,f4,b6,d6,f6,Kh8")
answer = json.dumps(
    [Position().perft(9), crowded.perft(6), analysis.score, analysis.depth, analysis.nodes, line]
)
"""

RUN_IN_PYODIDE = """async ([folder, wheel, script]) => {
    const { loadPyodide } = await import(folder + "pyodide.mjs");
    const lockFileContents = { info: LOCK_INFO, packages: {} };
    const pyodide = await loadPyodide({ lockFileContents, packageBaseUrl: folder });
    pyodide.unpackArchive(await (await fetch(wheel)).arrayBuffer(), "zip");
    return pyodide.runPython(script + "answer");
}"""


def test_perft_and_a_fixed_node_search_agree(newcomer, host, dist):
    lock = json.loads((dist.parent / "node_modules/pyodide/pyodide-lock.json").read_text("utf-8"))
    [folder], [wheel] = dist.glob("assets/pyodide-*"), dist.glob("assets/*/*.whl")
    folder, wheel = (host.url + path.relative_to(dist).as_posix() for path in (folder, wheel))
    page = newcomer().page
    page.goto(host.url + "assets/")
    run = RUN_IN_PYODIDE.replace("LOCK_INFO", json.dumps(lock["info"]))
    in_browser = json.loads(page.evaluate(run, [folder + "/", wheel, SCRIPT]))

    native = {}
    exec(SCRIPT, native)
    assert in_browser == json.loads(native["answer"])
    assert in_browser[0] == 4_570_586
